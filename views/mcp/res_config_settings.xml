<odoo>
    <record id="settings_form_mcp" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="settings_form"/>
        <field name="arch" type="xml">
            <xpath expr="//app[@name='ai_skills']" position="inside">
                <block title="MCP" name="ai_skills_mcp">
                    <setting help="Let an MCP client use skills, memory and tools with a user's Odoo API key">
                        <field name="ai_skills_mcp_enabled"/>
                        <div class="content-group mt-2" invisible="not ai_skills_mcp_enabled">
                            <field name="ai_skills_mcp_url" widget="CopyClipboardChar" class="w-100"/>
                            <p class="text-muted">A client connects to this address, with the key as a bearer token. Each user makes a key in their preferences, under Security. A key lasts one day unless they choose a longer duration.</p>
                            <div class="row">
                                <label for="ai_skills_mcp_assistant_id" string="Capped By" class="col-lg-4 o_light_label"/>
                                <field name="ai_skills_mcp_assistant_id" placeholder="The default assistant" options="{'no_create': true}"/>
                            </div>
                            <div class="row">
                                <label for="ai_skills_mcp_rate" class="col-lg-4 o_light_label"/>
                                <field name="ai_skills_mcp_rate"/>
                            </div>
                        </div>
                    </setting>
                </block>
            </xpath>
        </field>
    </record>
</odoo>
