<odoo>
    <record id="group_bank_agent" model="res.groups">
        <field name="name">AI Bank Agent</field>
        <field name="comment">Reconciles bank transactions once a person approves. Odoo posts an exchange difference only for a user with Invoicing rights.</field>
        <field name="implied_ids" eval="[Command.link(ref('group_ai_user')), Command.link(ref('account.group_account_invoice'))]"/>
    </record>
    <record id="rule_bank_import_own" model="ir.rule">
        <field name="name">Statement import dialog: own</field>
        <field name="model_id" ref="model_ai_bank_import"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
    <record id="rule_bank_choice_own" model="ir.rule">
        <field name="name">Bank match dialog: own</field>
        <field name="model_id" ref="model_ai_bank_choice"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
    <record id="rule_bank_candidate_own" model="ir.rule">
        <field name="name">Bank match candidates: own</field>
        <field name="model_id" ref="model_ai_bank_candidate"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
</odoo>
