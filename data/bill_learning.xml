<odoo noupdate="1">
    <record id="cron_study_bills" model="ir.cron">
        <field name="name">AI: learn from posted bills</field>
        <field name="model_id" ref="model_ai_bill_lesson"/>
        <field name="code">model._study_posted_bills()</field>
        <field name="interval_type">hours</field>
        <field name="priority">90</field>
        <field name="user_id" ref="base.user_root"/>
    </record>
</odoo>
