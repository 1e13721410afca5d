<odoo>
    <record id="settings_form_playbooks" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="settings_form"/>
        <field name="arch" type="xml">
            <xpath expr="//app[@name='ai_skills']" position="inside">
                <block title="Bank Reconciliation" name="ai_skills_playbooks">
                    <setting string="Bank Fees" help="Without these, a payment that falls short is a part payment" company_dependent="1">
                        <div class="row mt-2">
                            <label for="ai_skills_bank_fee_account_id" string="Account" class="col-4 o_light_label"/>
                            <field name="ai_skills_bank_fee_account_id" domain="[('account_type', '=', 'expense')]"/>
                        </div>
                        <div class="row">
                            <label for="ai_skills_largest_bank_fee" string="Up To" class="col-4 o_light_label"/>
                            <field name="ai_skills_largest_bank_fee"/>
                        </div>
                    </setting>
                </block>
            </xpath>
        </field>
    </record>
</odoo>
