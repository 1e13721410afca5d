<odoo>
    <record id="rule_month_close_own" model="ir.rule">
        <field name="name">Month-end closes: own</field>
        <field name="model_id" ref="model_ai_month_close"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
    <record id="rule_close_item_company" model="ir.rule">
        <field name="name">Accruals and deferrals: own companies</field>
        <field name="model_id" ref="model_ai_close_item"/>
        <field name="domain_force">[('company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_supplier_statement_company" model="ir.rule">
        <field name="name">Supplier statements: own companies</field>
        <field name="model_id" ref="model_ai_supplier_statement"/>
        <field name="domain_force">[('company_id', 'in', company_ids)]</field>
    </record>
</odoo>
