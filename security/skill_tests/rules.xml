<odoo>
    <record id="rule_skill_test_company" model="ir.rule">
        <field name="name">AI skill tests: own companies</field>
        <field name="model_id" ref="model_ai_skill_test"/>
        <field name="domain_force">[('company_id', 'in', company_ids + [False])]</field>
    </record>
    <record id="rule_skill_test_call_company" model="ir.rule">
        <field name="name">AI skill tests' calls: own companies</field>
        <field name="model_id" ref="model_ai_skill_test_call"/>
        <field name="domain_force">[('test_id.company_id', 'in', company_ids + [False])]</field>
    </record>
    <record id="rule_skill_test_result_company" model="ir.rule">
        <field name="name">AI skill tests' results: own, in own companies</field>
        <field name="model_id" ref="model_ai_skill_test_result"/>
        <field name="domain_force">[('user_id', '=', user.id), ('test_id.company_id', 'in', company_ids + [False])]</field>
    </record>
</odoo>
