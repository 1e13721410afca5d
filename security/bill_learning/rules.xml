<odoo>
    <record id="rule_bill_lesson_company" model="ir.rule">
        <field name="name">AI lessons from bills: own companies</field>
        <field name="model_id" ref="model_ai_bill_lesson"/>
        <field name="domain_force">[('move_id.company_id', 'in', company_ids)]</field>
    </record>
</odoo>
