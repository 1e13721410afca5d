<odoo>
    <record id="group_bank_agent" model="res.groups">
        <field name="name">AI Bank Agent</field>
        <field name="comment">Reconciles bank transactions once a person approves. Odoo posts an exchange difference only for a user with Invoicing rights.</field>
        <field name="implied_ids" eval="[Command.link(ref('group_ai_user')), Command.link(ref('account.group_account_invoice'))]"/>
    </record>
</odoo>
