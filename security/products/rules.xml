<odoo>
    <record id="group_product_agent" model="res.groups">
        <field name="name">AI Product Agent</field>
        <field name="comment">Changes products. Can't create or delete one, and sees no invoice.</field>
        <field name="implied_ids" eval="[Command.link(ref('group_ai_user'))]"/>
    </record>
</odoo>
