<odoo>
    <record id="settings_form_agents" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="settings_form"/>
        <field name="arch" type="xml">
            <xpath expr="//app[@name='ai_skills']" position="inside">
                <block title="Agents" name="ai_skills_agents">
                    <setting help="Older runs are deleted with their steps, and so are work items that no longer wait for a person. A chat's runs go with their conversation">
                        <field name="ai_skills_kept_item_days"/>
                    </setting>
                </block>
            </xpath>
        </field>
    </record>
</odoo>
