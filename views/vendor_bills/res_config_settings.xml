<odoo>
    <record id="settings_form_bills" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="settings_form"/>
        <field name="arch" type="xml">
            <xpath expr="//app[@name='ai_skills']" position="inside">
                <block title="Vendor Bills" name="ai_skills_bills">
                    <setting help="A filled line above this net amount is flagged for review" company_dependent="1">
                        <field name="ai_skills_asset_threshold"/>
                    </setting>
                    <setting string="Dry Run" help="See how often your past bills would have been booked right">
                        <button name="%(action_dry_run)d" type="action" string="Replay Past Bills" icon="oi-arrow-right" class="btn-link"/>
                    </setting>
                </block>
            </xpath>
        </field>
    </record>
</odoo>
