<odoo>
    <record id="vendor_rules_form" model="ir.ui.view">
        <field name="model">res.partner</field>
        <field name="inherit_id" ref="base.view_partner_form"/>
        <field name="arch" type="xml">
            <xpath expr="//page[@name='sales_purchases']" position="after">
                <page name="ai_skills_rules" string="Coding Rules" invisible="parent_id and not is_company" groups="account.group_account_invoice">
                    <p class="text-muted">
                        AI codes this vendor's lines by the first rule whose words they contain, whatever its earlier bills say. To split a line, give one wording several rules whose shares add up to 100%.
                    </p>
                    <field name="ai_skills_rule_ids">
                        <list editable="bottom">
                            <field name="sequence" widget="handle"/>
                            <field name="wording" placeholder="All other lines"/>
                            <field name="share" width="80px"/>
                            <field name="account_id" options="{'no_create': True}"/>
                            <field name="tax_ids" widget="many2many_tags" options="{'no_create': True}"/>
                            <field name="analytic_distribution" widget="analytic_distribution" groups="analytic.group_analytic_accounting" options="{'account_field': 'account_id', 'business_domain': 'bill'}"/>
                            <field name="company_id" groups="base.group_multi_company" options="{'no_create': True}" optional="hide"/>
                        </list>
                    </field>
                </page>
            </xpath>
        </field>
    </record>
</odoo>
