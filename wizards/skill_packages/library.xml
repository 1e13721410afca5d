<odoo>
    <record id="skill_library_form" model="ir.ui.view">
        <field name="model">ai.skill.library</field>
        <field name="arch" type="xml">
            <form>
                <div invisible="offer_id or skill_id">
                    <p class="text-muted">
                        Search skills.sh, or give a GitHub address or the web address of a SKILL.md or a zip.
                        You read the skill before anything is installed.
                    </p>
                    <field name="query" widget="ai_skills_query" class="w-100" default_focus="1" placeholder="e.g. spreadsheets, or https://github.com/owner/repository"/>
                </div>
                <div class="alert alert-info" role="status" invisible="run_state not in ('queued', 'running')">
                    <i class="fa fa-circle-o-notch fa-spin me-2" title="Fetching"/>Fetching…
                    <widget name="ai_skills_reload" invisible="run_state not in ('queued', 'running')"/>
                </div>
                <div class="alert alert-danger" role="status" invisible="not failure"><field name="failure" class="mb-0"/></div>
                <p invisible="run_state != 'done' or hit_ids or offer_id">Nothing was found. Try other words.</p>
                <field name="hit_ids" invisible="offer_id or not hit_ids or run_state in ('queued', 'running')">
                    <list no_open="1">
                        <field name="name"/>
                        <field name="source"/>
                        <field name="installs" invisible="not installs"/>
                        <button name="action_review" type="object" string="Review" class="btn-link"/>
                    </list>
                </field>
                <div invisible="not offer_id">
                    <div class="alert alert-danger" role="status" invisible="risk not in ('high', 'critical')">
                        An audit found a high or critical risk, so this skill can't be installed or updated.
                        <span invisible="not changes">Consider archiving the version that you have.</span>
                    </div>
                    <h2><field name="name"/></h2>
                    <group>
                        <field name="description"/>
                        <field name="code"/>
                        <field name="address" class="text-break"/>
                        <field name="revision" class="font-monospace text-break"/>
                        <label for="risk"/>
                        <div><field name="risk" widget="badge" class="w-auto" decoration-success="risk in ('safe', 'low')" decoration-warning="risk in ('medium', 'unknown')" decoration-danger="risk in ('high', 'critical')"/></div>
                        <field name="audit_text" invisible="not audit_text"/>
                        <field name="notes" invisible="not notes"/>
                    </group>
                    <p class="text-muted">
                        It will work apart, with only its own files and those that the user attached.
                        <span invisible="not audit_text">An audit names no commit, so it may be of an earlier one.</span>
                    </p>
                    <div class="alert alert-warning" role="status" invisible="risk != 'unknown'">
                        <p class="mb-2">No audit could be had, so the risk is unknown.</p>
                        <field name="accepts_unknown" class="d-inline-block mb-0"/>
                        <label for="accepts_unknown"/>
                    </div>
                    <notebook>
                        <page name="changes" string="Changes" invisible="not changes"><field name="changes"/></page>
                        <page name="instructions" string="Instructions"><field name="body" class="font-monospace"/></page>
                        <page name="files" string="Files" invisible="not file_ids"><field name="file_ids"/></page>
                        <page name="front_matter" string="Front Matter" invisible="not front_matter"><field name="front_matter" class="font-monospace"/></page>
                    </notebook>
                </div>
                <footer>
                    <button name="action_find" type="object" string="Find" class="btn-primary" invisible="offer_id or skill_id" data-hotkey="q"/>
                    <button name="action_install" type="object" string="Install" class="btn-primary" invisible="not offer_id or changes or risk in ('high', 'critical')"/>
                    <button name="action_install" type="object" string="Update" class="btn-primary" invisible="not changes or risk in ('high', 'critical')"/>
                    <button name="action_back" type="object" string="Back" invisible="not offer_id or skill_id"/>
                    <button special="cancel" string="Close" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>

    <record id="action_skill_library" model="ir.actions.act_window">
        <field name="name">Find Skills</field>
        <field name="res_model">ai.skill.library</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
    </record>
    <menuitem id="menu_skill_library" parent="menu_behavior" action="action_skill_library" groups="group_ai_admin" sequence="11"/>
</odoo>
