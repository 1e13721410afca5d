<odoo>
    <record id="skill_version_list" model="ir.ui.view">
        <field name="model">ai.skill.version</field>
        <field name="arch" type="xml">
            <list decoration-bf="is_live">
                <field name="number"/>
                <field name="create_date" string="Published On"/>
                <field name="create_uid" string="Published By" widget="many2one_avatar_user"/>
                <field name="is_live"/>
            </list>
        </field>
    </record>

    <record id="skill_version_form" model="ir.ui.view">
        <field name="model">ai.skill.version</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <button name="action_restore" type="object" string="Restore" class="btn-primary" help="Puts this version in the form. It goes live when you publish." invisible="has_unpublished_edits"/>
                    <button name="action_restore" type="object" string="Restore" class="btn-primary" invisible="not has_unpublished_edits" confirm="This skill has edits that were never published, so no version holds them. Restoring erases them." confirm-title="Erase the unpublished edits?" confirm-label="Erase and Restore"/>
                </header>
                <sheet>
                    <widget name="web_ribbon" title="Live" invisible="not is_live"/>
                    <div class="oe_title"><h1><field name="display_name"/></h1></div>
                    <group>
                        <field name="create_date" string="Published On"/>
                        <field name="create_uid" string="Published By" widget="many2one_avatar_user"/>
                    </group>
                    <notebook>
                        <page name="changes" string="Changes from the Version Before"><field name="changes"/></page>
                        <page name="restoring" string="What Restoring Changes"><field name="restoring"/></page>
                    </notebook>
                </sheet>
            </form>
        </field>
    </record>

    <record id="action_skill_versions" model="ir.actions.act_window">
        <field name="name">History</field>
        <field name="res_model">ai.skill.version</field>
        <field name="view_mode">list,form</field>
        <field name="domain">[('skill_id', '=', active_id)]</field>
    </record>
</odoo>
