<odoo noupdate="1">
    <!-- Each import keeps its own next date, and wakes this for it. -->
    <record id="cron_nav_import" model="ir.cron">
        <field name="name">AI: fetch incoming invoices from NAV</field>
        <field name="model_id" ref="model_ai_nav_import"/>
        <field name="code">model._fetch_due()</field>
        <field name="interval_number">15</field>
        <field name="interval_type">minutes</field>
        <field name="priority">15</field>
        <field name="user_id" ref="base.user_root"/>
    </record>
</odoo>
