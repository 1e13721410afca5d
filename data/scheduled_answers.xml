<odoo noupdate="1">
    <record id="cron_scheduled_answers" model="ir.cron">
        <field name="name">AI: prepare scheduled answers</field>
        <field name="model_id" ref="model_ai_scheduled_answer"/>
        <field name="code">model._ask_those_due()</field>
        <field name="interval_number">5</field>
        <field name="interval_type">minutes</field>
        <field name="user_id" ref="base.user_root"/>
    </record>
</odoo>
