<odoo>
    <record id="skill_test_form" model="ir.ui.view">
        <field name="model">ai.skill.test</field>
        <field name="arch" type="xml">
            <form>
                <div class="alert alert-info" role="status" invisible="not context.get('ai_skills_turn_id')">
                    Saving copies this message and any files that came with it. All AI Administrators of this company can then read them, even after the conversation is deleted.
                </div>
                <group>
                    <group>
                        <field name="name" placeholder="e.g. Asks who pays late"/>
                        <field name="skill_id" invisible="not context.get('ai_skills_turn_id')" required="context.get('ai_skills_turn_id')" options="{'no_create': true, 'no_open': true}"/>
                    </group>
                    <group>
                        <field name="kind" widget="radio" options="{'horizontal': true}"/>
                        <field name="company_id" groups="base.group_multi_company" options="{'no_create': true}"/>
                    </group>
                </group>
                <group>
                    <field name="message" invisible="kind != 'message'" placeholder="e.g. Who is late with their payments?"/>
                    <field name="file_ids" widget="many2many_binary" invisible="kind != 'message'"/>
                    <label for="res_model" string="Record on Screen" invisible="kind != 'message'"/>
                    <div class="o_row" invisible="kind != 'message'">
                        <field name="res_model" placeholder="e.g. account.move"/>
                        <field name="res_id" invisible="not res_model" options="{'enable_formatting': false}"/>
                    </div>
                    <field name="inputs" class="font-monospace" invisible="kind != 'inputs'" placeholder='e.g. {"days": 30}'/>
                </group>
                <group string="Expected">
                    <field name="skill_use" widget="radio" options="{'horizontal': true}" invisible="kind != 'message'"/>
                    <field name="answer_phrases" placeholder="One phrase a line, e.g. overdue | late"/>
                    <field name="forbidden_phrases"/>
                </group>
                <field name="call_ids">
                    <list editable="bottom">
                        <control><create string="Add a tool call"/></control>
                        <field name="rule" string="The Assistant" width="130px"/>
                        <field name="tool" width="200px"/>
                        <field name="arguments" class="font-monospace" placeholder='e.g. {"model": "account.move"}'/>
                    </list>
                </field>
            </form>
        </field>
    </record>

    <record id="action_new_skill_test" model="ir.actions.act_window">
        <field name="name">Save as Test</field>
        <field name="res_model">ai.skill.test</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
    </record>

    <record id="skill_form_tests" model="ir.ui.view">
        <field name="model">ai.skill</field>
        <field name="inherit_id" ref="skill_form"/>
        <field name="arch" type="xml">
            <button name="action_publish" position="attributes">
                <attribute name="context">{'ai_skills_shows_tests': True}</attribute>
            </button>
            <button name="action_discard" position="before">
                <button name="action_run_tests" type="object" string="Run Tests" invisible="not test_ids" groups="ai_skills.group_ai_admin"/>
            </button>
            <notebook position="inside">
                <page name="tests" string="Tests" groups="ai_skills.group_ai_admin">
                    <p class="text-muted" invisible="test_ids">
                        A test is a message and what should come of it. It shows whether an edit or another model made this skill worse. Add one here, or press Save as Test under an answer in your chat.
                    </p>
                    <field name="test_ids">
                        <list>
                            <control><create string="Add a test"/></control>
                            <field name="sequence" widget="handle"/>
                            <field name="name"/>
                            <field name="message"/>
                            <field name="answer_phrases"/>
                        </list>
                    </field>
                </page>
            </notebook>
        </field>
    </record>

    <record id="rating_form_tests" model="ir.ui.view">
        <field name="model">ai.rating</field>
        <field name="inherit_id" ref="rating_form"/>
        <field name="arch" type="xml">
            <sheet position="before">
                <header invisible="not question">
                    <button name="action_make_test" type="object" string="Save as Test" class="btn-primary" groups="ai_skills.group_ai_admin"/>
                </header>
            </sheet>
        </field>
    </record>
</odoo>
