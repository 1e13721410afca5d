<odoo>
    <record id="rule_document_company" model="ir.rule">
        <field name="name">AI documents: own companies</field>
        <field name="model_id" ref="model_ai_document"/>
        <field name="domain_force">[('company_id', 'in', company_ids + [False])]</field>
    </record>
    <record id="rule_document_groups" model="ir.rule">
        <field name="name">AI documents: current ones, of own groups</field>
        <field name="model_id" ref="model_ai_document"/>
        <field name="domain_force">[
            ('active', '=', True),
            '|', ('group_ids', '=', False), ('group_ids', 'in', list(user._get_group_ids())),
        ]</field>
        <field name="groups" eval="[Command.link(ref('group_ai_user'))]"/>
    </record>
    <record id="rule_document_admin" model="ir.rule">
        <field name="name">AI documents: administrators keep all</field>
        <field name="model_id" ref="model_ai_document"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[Command.link(ref('group_ai_admin'))]"/>
    </record>
</odoo>
