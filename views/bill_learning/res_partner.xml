<odoo>
    <record id="vendor_learnt_form" model="ir.ui.view">
        <field name="model">res.partner</field>
        <field name="inherit_id" ref="base.view_partner_form"/>
        <field name="arch" type="xml">
            <xpath expr="//page[@name='sales_purchases']" position="after">
                <page name="ai_skills_learnt" string="Bill Layout" invisible="not ai_skills_learnt" groups="account.group_account_invoice,account.group_account_readonly">
                    <p class="text-muted">AI reads this vendor's next bills with what its posted ones have shown.</p>
                    <field name="ai_skills_learnt"/>
                    <button name="action_ai_skills_forget_layouts" type="object" string="Forget" class="btn-secondary" groups="account.group_account_invoice"
                            confirm="Forget what this vendor's bills have taught about their layout? Only bills that you post from now on will teach it again." confirm-label="Forget"/>
                </page>
            </xpath>
        </field>
    </record>
</odoo>
