<odoo>
    <record id="settings_form_reminders" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="settings_form"/>
        <field name="arch" type="xml">
            <xpath expr="//app[@name='ai_skills']" position="inside">
                <block title="Payment Reminders" name="ai_skills_reminders">
                    <setting help="A customer is not reminded again within this many days" company_dependent="1">
                        <field name="ai_skills_reminder_days"/>
                        <div class="mt-2">
                            <button name="%(action_reminder_levels)d" type="action" string="Levels and Wording" icon="oi-arrow-right" class="btn-link"/>
                        </div>
                    </setting>
                </block>
            </xpath>
        </field>
    </record>
</odoo>
