<odoo>
    <record id="settings_form_sandbox" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="settings_form"/>
        <field name="arch" type="xml">
            <xpath expr="//app[@name='ai_skills']" position="inside">
                <block title="Sandbox" name="ai_skills_sandbox">
                    <setting help="Each script runs in a container of its own. Without an engine, none runs">
                        <field name="ai_skills_sandbox_address" placeholder="e.g. unix:///run/docker.sock"/>
                        <div>
                            <button name="action_ai_skills_test_sandbox" type="object" string="Test the Sandbox" icon="oi-arrow-right" class="btn-link ps-0" invisible="not ai_skills_sandbox_address"/>
                        </div>
                    </setting>
                    <setting invisible="not ai_skills_sandbox_address" help="Build it from the addon's sandbox/Dockerfile. It is never pulled">
                        <field name="ai_skills_sandbox_image"/>
                    </setting>
                    <setting invisible="not ai_skills_sandbox_address" help="Then it is stopped">
                        <field name="ai_skills_sandbox_seconds"/>
                    </setting>
                    <setting invisible="not ai_skills_sandbox_address" help="Its memory, the files that it writes included">
                        <field name="ai_skills_sandbox_megabytes"/>
                    </setting>
                    <setting invisible="not ai_skills_sandbox_address" help="A script reaches only the hosts that it names. One that is not listed here asks each time">
                        <field name="ai_skills_sandbox_hosts" placeholder="e.g. data.example.com, files.example.com"/>
                    </setting>
                </block>
            </xpath>
        </field>
    </record>
</odoo>
