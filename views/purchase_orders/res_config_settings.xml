<odoo>
    <record id="settings_form_orders" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="settings_form_bills"/>
        <field name="arch" type="xml">
            <block name="ai_skills_bills" position="inside">
                <setting help="A price further above the purchase order's is flagged for review" company_dependent="1" invisible="not ai_skills_has_purchase">
                    <field name="ai_skills_price_tolerance" class="oe_inline"/> %
                </setting>
            </block>
        </field>
    </record>
</odoo>
