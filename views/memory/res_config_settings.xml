<odoo>
    <record id="settings_form_memory" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="settings_form"/>
        <field name="arch" type="xml">
            <xpath expr="//app[@name='ai_skills']" position="inside">
                <block title="Memory" name="ai_skills_memory" groups="base.group_no_one">
                    <setting help="The most characters of preferences and relevant memories that go with a message. At zero, the assistant has to search for them.">
                        <field name="ai_skills_memory_prompt_characters"/>
                    </setting>
                </block>
            </xpath>
        </field>
    </record>
</odoo>
