<odoo>
    <record id="rule_skill_proposal_own" model="ir.rule">
        <field name="name">AI skill proposals: own</field>
        <field name="model_id" ref="model_ai_skill_proposal"/>
        <field name="groups" eval="[Command.link(ref('group_ai_user'))]"/>
        <field name="domain_force">[('user_id', '=', user.id)]</field>
    </record>
    <record id="rule_skill_proposal_admin" model="ir.rule">
        <field name="name">AI skill proposals: all for administrators</field>
        <field name="model_id" ref="model_ai_skill_proposal"/>
        <field name="groups" eval="[Command.link(ref('group_ai_admin'))]"/>
        <field name="domain_force">[(1, '=', 1)]</field>
    </record>
    <record id="rule_skill_proposal_part_own" model="ir.rule">
        <field name="name">AI skill proposals' parts: own</field>
        <field name="model_id" ref="model_ai_skill_proposal_part"/>
        <field name="groups" eval="[Command.link(ref('group_ai_user'))]"/>
        <field name="domain_force">[('proposal_id.user_id', '=', user.id)]</field>
    </record>
    <record id="rule_skill_proposal_part_admin" model="ir.rule">
        <field name="name">AI skill proposals' parts: all for administrators</field>
        <field name="model_id" ref="model_ai_skill_proposal_part"/>
        <field name="groups" eval="[Command.link(ref('group_ai_admin'))]"/>
        <field name="domain_force">[(1, '=', 1)]</field>
    </record>
</odoo>
