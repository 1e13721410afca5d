<odoo noupdate="1">
    <record id="cron_read_documents" model="ir.cron">
        <field name="name">AI: Read scanned documents</field>
        <field name="model_id" ref="model_ai_document"/>
        <field name="code">model._read_scans()</field>
        <field name="user_id" ref="base.user_root"/>
        <field name="interval_number">1</field>
        <field name="interval_type">hours</field>
    </record>
</odoo>
