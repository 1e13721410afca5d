<odoo noupdate="1">
    <!-- Queued runs wake as many of these cron slots as they need. Only the first also looks by itself, for runs that a dead worker left. -->
    <record id="cron_lane_1" model="ir.cron">
        <field name="name">AI: work on queued runs, slot 1</field>
        <field name="model_id" ref="model_ai_worker"/>
        <field name="code">model._work_lane(1)</field>
        <field name="interval_type">minutes</field>
        <field name="priority">20</field>
        <field name="user_id" ref="base.user_root"/>
    </record>
    <record id="cron_lane_2" model="ir.cron">
        <field name="name">AI: work on queued runs, slot 2</field>
        <field name="model_id" ref="model_ai_worker"/>
        <field name="code">model._work_lane(2)</field>
        <field name="interval_type">days</field>
        <field name="priority">20</field>
        <field name="user_id" ref="base.user_root"/>
    </record>
    <record id="cron_lane_3" model="ir.cron">
        <field name="name">AI: work on queued runs, slot 3</field>
        <field name="model_id" ref="model_ai_worker"/>
        <field name="code">model._work_lane(3)</field>
        <field name="interval_type">days</field>
        <field name="priority">20</field>
        <field name="user_id" ref="base.user_root"/>
    </record>
    <record id="cron_lane_4" model="ir.cron">
        <field name="name">AI: work on queued runs, slot 4</field>
        <field name="model_id" ref="model_ai_worker"/>
        <field name="code">model._work_lane(4)</field>
        <field name="interval_type">days</field>
        <field name="priority">20</field>
        <field name="user_id" ref="base.user_root"/>
    </record>
    <record id="cron_lane_5" model="ir.cron">
        <field name="name">AI: work on queued runs, slot 5</field>
        <field name="model_id" ref="model_ai_worker"/>
        <field name="code">model._work_lane(5)</field>
        <field name="interval_type">days</field>
        <field name="priority">20</field>
        <field name="user_id" ref="base.user_root"/>
    </record>
    <record id="cron_lane_6" model="ir.cron">
        <field name="name">AI: work on queued runs, slot 6</field>
        <field name="model_id" ref="model_ai_worker"/>
        <field name="code">model._work_lane(6)</field>
        <field name="interval_type">days</field>
        <field name="priority">20</field>
        <field name="user_id" ref="base.user_root"/>
    </record>
    <record id="cron_lane_7" model="ir.cron">
        <field name="name">AI: work on queued runs, slot 7</field>
        <field name="model_id" ref="model_ai_worker"/>
        <field name="code">model._work_lane(7)</field>
        <field name="interval_type">days</field>
        <field name="priority">20</field>
        <field name="user_id" ref="base.user_root"/>
    </record>
    <record id="cron_lane_8" model="ir.cron">
        <field name="name">AI: work on queued runs, slot 8</field>
        <field name="model_id" ref="model_ai_worker"/>
        <field name="code">model._work_lane(8)</field>
        <field name="interval_type">days</field>
        <field name="priority">20</field>
        <field name="user_id" ref="base.user_root"/>
    </record>
</odoo>
