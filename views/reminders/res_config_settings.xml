<odoo>
    <record id="settings_form_reminders" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="settings_form"/>
        <field name="arch" type="xml">
            <xpath expr="//app[@name='ai_skills']" position="inside">
                <block title="Payment Reminders" name="ai_skills_reminders">
                    <setting help="A customer is not reminded again within this many days" company_dependent="1">
                        <field name="ai_skills_reminder_days"/>
                    </setting>
                </block>
            </xpath>
        </field>
    </record>
</odoo>
