<odoo>
    <record id="rule_nav_import_company" model="ir.rule">
        <field name="name">NAV imports: own companies</field>
        <field name="model_id" ref="model_ai_nav_import"/>
        <field name="domain_force">[('company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_nav_invoice_company" model="ir.rule">
        <field name="name">Invoices listed by NAV: own companies</field>
        <field name="model_id" ref="model_ai_nav_invoice"/>
        <field name="domain_force">[('company_id', 'in', company_ids)]</field>
    </record>
</odoo>
