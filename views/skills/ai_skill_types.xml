<odoo>
    <record id="skill_form_builder" model="ir.ui.view">
        <field name="model">ai.skill</field>
        <field name="inherit_id" ref="skill_form"/>
        <field name="arch" type="xml">
            <page name="instructions" position="before">
                <page name="prompt" string="Prompt" invisible="skill_type != 'prompt'">
                    <group>
                        <group><field name="prompt_id" placeholder="None: write it below"/></group>
                        <group><field name="prompt_output" widget="radio" options="{'horizontal': true}" required="skill_type == 'prompt'"/></group>
                    </group>
                    <field name="prompt_template" class="font-monospace" readonly="prompt_id" force_save="1" placeholder="e.g. Rewrite this politely in {{ language }}: {{ text }}"/>
                </page>
                <page name="agent" string="Sub-agent" invisible="skill_type != 'agent'">
                    <group><field name="delegate_id" options="{'no_create': true}"/></group>
                    <p class="text-muted">
                        It gets the instructions and the inputs, and works with its own model and skills, but with the
                        caller's rights and budget. With no inputs of your own, the caller gives it one request.
                    </p>
                </page>
            </page>
        </field>
    </record>
</odoo>
