<odoo>
    <record id="rule_rating_company" model="ir.rule">
        <field name="name">AI ratings: own companies</field>
        <field name="model_id" ref="model_ai_rating"/>
        <field name="domain_force">['|', ('user_id', '=', user.id), ('company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_rating_own" model="ir.rule">
        <field name="name">AI ratings: own</field>
        <field name="model_id" ref="model_ai_rating"/>
        <field name="domain_force">[('user_id', '=', user.id)]</field>
        <field name="groups" eval="[Command.link(ref('group_ai_user'))]"/>
    </record>
    <record id="rule_rating_admin" model="ir.rule">
        <field name="name">AI ratings: administrators read all</field>
        <field name="model_id" ref="model_ai_rating"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[Command.link(ref('group_ai_admin'))]"/>
        <field name="perm_write" eval="False"/>
        <field name="perm_create" eval="False"/>
        <field name="perm_unlink" eval="False"/>
    </record>
</odoo>
