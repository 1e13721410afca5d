<odoo>
    <record id="settings_form" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="base.res_config_settings_view_form"/>
        <field name="arch" type="xml">
            <xpath expr="//form" position="inside">
                <app string="AI" name="ai_skills" groups="ai_skills.group_ai_admin">
                    <block title="Limits on Skills" name="ai_skills_limits" groups="base.group_no_one">
                        <setting help="Factory and archived skills don't count">
                            <field name="ai_skills_max_skill_count"/>
                        </setting>
                        <setting help="The longest that a skill's instructions can be">
                            <field name="ai_skills_max_body_length"/>
                        </setting>
                        <setting help="The assistant finds the rest by searching">
                            <field name="ai_skills_max_catalogue_size"/>
                        </setting>
                        <setting help="Each of them is part of every prompt">
                            <field name="ai_skills_max_always_on_count"/>
                        </setting>
                        <setting help="Short, so that none dominates the prompt">
                            <field name="ai_skills_max_always_on_length"/>
                        </setting>
                    </block>
                </app>
            </xpath>
        </field>
    </record>

    <record id="action_settings" model="ir.actions.act_window">
        <field name="name">Settings</field>
        <field name="res_model">res.config.settings</field>
        <field name="view_mode">form</field>
        <field name="context">{'module': 'ai_skills', 'bin_size': False}</field>
    </record>
    <menuitem id="menu_settings" parent="menu_configuration" action="action_settings" groups="base.group_system" sequence="0"/>
</odoo>
