<odoo>
    <record id="partner_form_reminders" model="ir.ui.view">
        <field name="model">res.partner</field>
        <field name="inherit_id" ref="account.view_partner_property_form"/>
        <field name="arch" type="xml">
            <field name="property_payment_term_id" position="after">
                <field name="ai_skills_no_reminders" invisible="parent_id and not is_company" groups="account.group_account_invoice"/>
            </field>
        </field>
    </record>
</odoo>
