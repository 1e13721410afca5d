<odoo>
    <record id="prompt_list" model="ir.ui.view">
        <field name="model">ai.prompt</field>
        <field name="arch" type="xml">
            <list>
                <field name="name"/>
                <field name="skill_ids" widget="many2many_tags"/>
                <field name="write_date" string="Last Update"/>
            </list>
        </field>
    </record>

    <record id="prompt_form" model="ir.ui.view">
        <field name="model">ai.prompt</field>
        <field name="arch" type="xml">
            <form>
                <sheet>
                    <div class="oe_title"><h1><field name="name" placeholder="e.g. Polite reply"/></h1></div>
                    <group invisible="not skill_ids"><field name="skill_ids" widget="many2many_tags" readonly="1"/></group>
                    <p class="text-muted" invisible="not skill_ids">A change goes live in each of these skills when you publish it.</p>
                    <field name="template" class="font-monospace" placeholder="e.g. Rewrite this politely in {{ language }}: {{ text }}"/>
                </sheet>
            </form>
        </field>
    </record>

    <record id="action_prompts" model="ir.actions.act_window">
        <field name="name">Prompt Library</field>
        <field name="res_model">ai.prompt</field>
        <field name="view_mode">list,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Write a prompt once</p>
            <p>Skills of the type Prompt can share it.</p>
        </field>
    </record>
    <menuitem id="menu_prompts" parent="menu_behavior" action="action_prompts" groups="group_ai_admin" sequence="30"/>
</odoo>
