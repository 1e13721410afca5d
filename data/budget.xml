<odoo noupdate="1">
    <record id="cron_warn_of_budget" model="ir.cron">
        <field name="name">AI: Warn of the monthly budget</field>
        <field name="model_id" ref="model_ai_usage"/>
        <field name="state">code</field>
        <field name="code">model._warn_of_budget()</field>
        <field name="user_id" ref="base.user_root"/>
        <field name="interval_number">1</field>
        <field name="interval_type">days</field>
    </record>
</odoo>
