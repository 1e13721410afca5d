<odoo>
    <record id="rule_scheduled_answer_own" model="ir.rule">
        <field name="name">AI scheduled answers: own, in own companies</field>
        <field name="model_id" ref="model_ai_scheduled_answer"/>
        <field name="domain_force">[('user_id', '=', user.id), ('company_id', 'in', company_ids)]</field>
    </record>
</odoo>
