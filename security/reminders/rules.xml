<odoo>
    <record id="group_follow_up_agent" model="res.groups">
        <field name="name">AI Follow-up Agent</field>
        <field name="comment">Reads what customers owe and have paid, and sends reminders once a person approves. Can't change the books.</field>
        <field name="implied_ids" eval="[Command.link(ref('group_ai_user'))]"/>
    </record>
    <record id="rule_follow_up_moves" model="ir.rule">
        <field name="name">AI follow-up agent: entries of customers, and money received</field>
        <field name="model_id" ref="account.model_account_move"/>
        <field name="domain_force">['|', ('line_ids.account_id.account_type', '=', 'asset_receivable'), ('statement_line_id.amount', '>', 0)]</field>
        <field name="groups" eval="[Command.link(ref('group_follow_up_agent'))]"/>
    </record>
    <record id="rule_follow_up_lines" model="ir.rule">
        <field name="name">AI follow-up agent: receivables, and money received</field>
        <field name="model_id" ref="account.model_account_move_line"/>
        <field name="domain_force">['|', ('account_id.account_type', '=', 'asset_receivable'), ('statement_line_id.amount', '>', 0)]</field>
        <field name="groups" eval="[Command.link(ref('group_follow_up_agent'))]"/>
    </record>
    <record id="rule_follow_up_payments" model="ir.rule">
        <field name="name">AI follow-up agent: payments received</field>
        <field name="model_id" ref="account.model_account_payment"/>
        <field name="domain_force">[('payment_type', '=', 'inbound')]</field>
        <field name="groups" eval="[Command.link(ref('group_follow_up_agent'))]"/>
    </record>
    <record id="rule_reminder_company" model="ir.rule">
        <field name="name">Payment reminders: own companies</field>
        <field name="model_id" ref="model_ai_payment_reminder"/>
        <field name="domain_force">[('company_id', 'in', company_ids)]</field>
    </record>
</odoo>
