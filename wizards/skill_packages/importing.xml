<odoo>
    <record id="skill_file_list" model="ir.ui.view">
        <field name="model">ai.skill.file</field>
        <field name="arch" type="xml">
            <list>
                <field name="path"/>
                <field name="size"/>
            </list>
        </field>
    </record>

    <record id="skill_file_form" model="ir.ui.view">
        <field name="model">ai.skill.file</field>
        <field name="arch" type="xml">
            <form string="File">
                <group>
                    <field name="path" invisible="1"/>
                    <field name="content" string="Download" filename="path"/>
                    <field name="size"/>
                </group>
                <field name="text" class="font-monospace" invisible="not text"/>
                <p class="text-muted" invisible="text or not size">This file is not text. Download it to look at it.</p>
            </form>
        </field>
    </record>

    <record id="skill_offer_form" model="ir.ui.view">
        <field name="model">ai.skill.offer</field>
        <field name="arch" type="xml">
            <form string="Skill">
                <group>
                    <field name="name"/>
                    <field name="description"/>
                </group>
                <notebook>
                    <page name="settings" string="What It Does" invisible="not settings"><field name="settings"/></page>
                    <page name="instructions" string="Instructions"><field name="body" class="font-monospace"/></page>
                    <page name="files" string="Files" invisible="not file_ids"><field name="file_ids"/></page>
                    <page name="front_matter" string="Front Matter" invisible="not front_matter"><field name="front_matter" class="font-monospace"/></page>
                </notebook>
            </form>
        </field>
    </record>

    <record id="skill_import_form" model="ir.ui.view">
        <field name="model">ai.skill.import</field>
        <field name="arch" type="xml">
            <form>
                <p class="text-muted" invisible="offer_ids">Choose a SKILL.md, or a zip of one or more skills with their files.</p>
                <group>
                    <field name="filename" invisible="1"/>
                    <field name="file" filename="filename" readonly="offer_ids" options="{'accepted_file_extensions': '.md,.zip,.skill'}"/>
                    <field name="mode" widget="radio" options="{'horizontal': true}"/>
                </group>
                <div class="alert alert-warning" role="status" invisible="mode != 'custom'">
                    It becomes a custom skill: the assistant follows it with each user's records, memory and conversation.
                    Unless you trust its author, choose Isolated.
                </div>
                <div class="alert alert-info" role="status" invisible="mode != 'isolated'">
                    It becomes a third-party skill: it works apart, with only its own files and those that the user attached.
                    It runs no plan and can't be edited.
                </div>
                <p class="text-muted" invisible="previewed_mode != mode">Click a skill to read its instructions and files.</p>
                <field name="offer_ids" invisible="previewed_mode != mode">
                    <list>
                        <field name="name" width="150px"/>
                        <field name="code" width="150px"/>
                        <field name="description"/>
                        <field name="file_count" string="Files" width="50px"/>
                        <field name="notes" width="230px"/>
                    </list>
                </field>
                <footer>
                    <button name="action_preview" type="object" string="Preview" class="btn-primary" invisible="previewed_mode == mode" data-hotkey="q"/>
                    <button name="action_import" type="object" string="Import" class="btn-primary" invisible="previewed_mode != mode" data-hotkey="q"/>
                    <button special="cancel" string="Cancel" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>

    <record id="action_skill_import" model="ir.actions.act_window">
        <field name="name">Import Skills</field>
        <field name="res_model">ai.skill.import</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
    </record>
</odoo>
