<odoo>
    <record id="action_waiting_bills" model="ir.actions.server">
        <field name="name">Waiting Bills</field>
        <field name="model_id" ref="model_ai_bill_first_coding"/>
        <field name="path">waiting-bills</field>
        <field name="state">code</field>
        <field name="code">action = model.action_open()</field>
    </record>
    <menuitem id="menu_waiting_bills" parent="account.menu_finance_payables" action="action_waiting_bills" groups="group_ai_user" sequence="3"/>
</odoo>
