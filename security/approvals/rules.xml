<odoo>
    <record id="rule_approval_company" model="ir.rule">
        <field name="name">AI approvals: own companies</field>
        <field name="model_id" ref="model_ai_approval"/>
        <field name="domain_force">[('company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_approval_own" model="ir.rule">
        <field name="name">AI approvals: requested, supervised or to decide</field>
        <field name="model_id" ref="model_ai_approval"/>
        <field name="domain_force">['|', '|', ('user_id', '=', user.id), ('supervisor_id', '=', user.id), ('approver_ids', 'in', user.ids)]</field>
        <field name="groups" eval="[Command.link(ref('base.group_user'))]"/>
    </record>
    <record id="rule_approval_admin" model="ir.rule">
        <field name="name">AI approvals: all for administrators</field>
        <field name="model_id" ref="model_ai_approval"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[Command.link(ref('group_ai_admin'))]"/>
    </record>
    <record id="rule_approval_policy_company" model="ir.rule">
        <field name="name">AI approval policies: own companies</field>
        <field name="model_id" ref="model_ai_approval_policy"/>
        <field name="domain_force">[('company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_approval_grant_own" model="ir.rule">
        <field name="name">AI standing permissions: own</field>
        <field name="model_id" ref="model_ai_approval_grant"/>
        <field name="domain_force">[('user_id', '=', user.id)]</field>
        <field name="groups" eval="[Command.link(ref('group_ai_user'))]"/>
    </record>
    <record id="rule_approval_grant_admin" model="ir.rule">
        <field name="name">AI standing permissions: of their companies' users for administrators</field>
        <field name="model_id" ref="model_ai_approval_grant"/>
        <field name="domain_force">[('user_id.company_ids', 'in', company_ids)]</field>
        <field name="groups" eval="[Command.link(ref('group_ai_admin'))]"/>
    </record>
    <record id="rule_audit_company" model="ir.rule">
        <field name="name">AI audit log: own companies</field>
        <field name="model_id" ref="model_ai_audit_entry"/>
        <field name="domain_force">[('company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_audit_own" model="ir.rule">
        <field name="name">AI audit log: own, supervised or decided</field>
        <field name="model_id" ref="model_ai_audit_entry"/>
        <field name="domain_force">['|', '|', ('user_id', '=', user.id), ('supervisor_id', '=', user.id), ('approver_id', '=', user.id)]</field>
        <field name="groups" eval="[Command.link(ref('group_ai_user'))]"/>
    </record>
    <record id="rule_audit_admin" model="ir.rule">
        <field name="name">AI audit log: all for administrators</field>
        <field name="model_id" ref="model_ai_audit_entry"/>
        <field name="domain_force">[(1, '=', 1)]</field>
        <field name="groups" eval="[Command.link(ref('group_ai_admin'))]"/>
    </record>
    <record id="rule_approval_wizard" model="ir.rule">
        <field name="name">AI approval dialogs: own</field>
        <field name="model_id" ref="model_ai_approval_wizard"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
    <record id="rule_rule_check" model="ir.rule">
        <field name="name">AI rule checks: own</field>
        <field name="model_id" ref="model_ai_rule_check"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
    <record id="rule_skill_trial" model="ir.rule">
        <field name="name">AI skill trials: own</field>
        <field name="model_id" ref="model_ai_skill_trial"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
    <record id="rule_skill_trial_input" model="ir.rule">
        <field name="name">AI skill trial inputs: own</field>
        <field name="model_id" ref="model_ai_skill_trial_input"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
</odoo>
