<odoo>
    <record id="settings_form_packages" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="settings_form"/>
        <field name="arch" type="xml">
            <xpath expr="//block[@name='ai_skills_limits']" position="after">
                <block title="Skill Packages" name="ai_skills_packages">
                    <setting string="Add Skills" help="From skills.sh, GitHub, a web address or your own file">
                        <div><button name="%(action_skill_library)d" type="action" string="Find Skills" icon="oi-arrow-right" class="btn-link ps-0"/></div>
                        <div><button name="%(action_skill_import)d" type="action" string="Import a File" icon="oi-arrow-right" class="btn-link ps-0"/></div>
                    </setting>
                </block>
            </xpath>
        </field>
    </record>
</odoo>
