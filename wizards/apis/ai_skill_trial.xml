<odoo>
    <record id="skill_trial_form_apis" model="ir.ui.view">
        <field name="model">ai.skill.trial</field>
        <field name="inherit_id" ref="skill_trial_form"/>
        <field name="arch" type="xml">
            <field name="assistant_id" position="after">
                <field name="credential_id" invisible="not requires_authentication" placeholder="The one that this assistant has for it" options="{'no_quick_create': true}"/>
            </field>
        </field>
    </record>
</odoo>
