<odoo>
    <template id="skill_comparison_table">
        <t t-foreach="columns" t-as="column">
            <div t-if="column['setbacks']" class="alert alert-danger o_ai_skills_worse" role="status">
                <b t-out="column['heading']"/>
                <ul class="mb-0"><li t-foreach="column['setbacks']" t-as="setback" t-out="setback"/></ul>
            </div>
        </t>
        <div t-if="columns" class="table-responsive">
            <table class="table table-sm mb-0 o_ai_skills_comparison">
                <thead>
                    <tr>
                        <th/>
                        <th t-foreach="columns" t-as="column">
                            <t t-out="column['label']"/>
                            <div class="fw-normal text-muted" t-att-title="column['provider'].model" t-out="column['provider'].name"/>
                        </th>
                    </tr>
                </thead>
                <tbody>
                    <tr class="fw-bold o_ai_skills_passes">
                        <td>Passed</td>
                        <td t-foreach="columns" t-as="column"><t t-if="column['results']"><t t-out="column['passed']"/> / <t t-out="len(tests)"/></t></td>
                    </tr>
                    <tr>
                        <td>Cost (USD)</td>
                        <td t-foreach="columns" t-as="column"><t t-if="column['results']" t-out="column['cost']" t-options="{'widget': 'float', 'precision': 4}"/></td>
                    </tr>
                    <tr>
                        <td>Tokens</td>
                        <td t-foreach="columns" t-as="column"><t t-if="column['results']" t-out="column['tokens']" t-options="{'widget': 'integer'}"/></td>
                    </tr>
                    <tr>
                        <td>Seconds</td>
                        <td t-foreach="columns" t-as="column"><t t-if="column['results']" t-out="column['seconds']" t-options="{'widget': 'float', 'precision': 1}"/></td>
                    </tr>
                    <tr>
                        <td>Last run</td>
                        <td t-foreach="columns" t-as="column"><t t-if="column['date']" t-out="column['date']" t-options="{'widget': 'datetime', 'hide_seconds': True}"/></td>
                    </tr>
                </tbody>
                <tbody class="border-top">
                    <tr t-foreach="tests" t-as="test">
                        <td t-out="test.name"/>
                        <td t-foreach="columns" t-as="column">
                            <t t-set="result" t-value="column['results'].get(test)"/>
                            <span t-if="not result" class="text-muted">Not run</span>
                            <t t-else="">
                                <span t-attf-class="badge rounded-pill text-bg-{{ {'passed': 'success', 'failed': 'danger', 'error': 'warning', 'running': 'info'}[result.state] }}" t-field="result.state"/>
                                <span t-if="test in column['worse']" class="ms-1 fw-bold text-danger">Worse</span>
                                <span t-if="test in column['better']" class="ms-1 fw-bold text-success">Better</span>
                                <div t-foreach="(result.reason or '').splitlines()" t-as="line" t-out="line"/>
                                <t t-set="outcome" t-value="shown(result)"/>
                                <details t-if="outcome">
                                    <summary class="text-muted">Calls and answer</summary>
                                    <div t-foreach="outcome['calls']" t-as="call" class="small">
                                        <b t-out="call[0]"/> <span class="font-monospace" t-out="call[1]"/> <span class="text-danger" t-out="call[2]"/>
                                    </div>
                                    <div class="text-danger" t-out="outcome['failure']"/>
                                    <div class="o_ai_skills_markdown mt-1" t-out="outcome['answer']"/>
                                </details>
                            </t>
                        </td>
                    </tr>
                </tbody>
            </table>
        </div>
    </template>

    <record id="skill_comparison_form" model="ir.ui.view">
        <field name="model">ai.skill.comparison</field>
        <field name="arch" type="xml">
            <form>
                <field name="skill_id" invisible="1"/>
                <field name="is_publishing" invisible="1"/>
                <p class="text-muted">Tests run with your rights and change nothing, and only you see their results. They call no outside service but the model, which costs as usual.</p>
                <group>
                    <group>
                        <field name="version_ids" widget="many2many_tags" domain="[('skill_id', '=', skill_id)]" options="{'no_create': true}" readonly="state == 'running'"/>
                        <field name="with_draft" invisible="is_publishing" readonly="state == 'running'"/>
                    </group>
                    <group>
                        <field name="provider_ids" widget="many2many_tags" placeholder="The assistant's own" options="{'no_create': true}" readonly="state == 'running'"/>
                        <field name="assistant_id" options="{'no_create': true, 'no_open': true}" readonly="state == 'running'"/>
                    </group>
                </group>
                <div class="alert alert-info" role="status" invisible="state != 'running'">
                    <i class="fa fa-circle-o-notch fa-spin me-2" title="Running"/>Running… You can close this and come back.
                </div>
                <div class="alert alert-warning" role="status" invisible="not is_publishing or state != 'untested'">Run the tests to see whether anything got worse.</div>
                <widget name="ai_skills_reload" invisible="state != 'running'"/>
                <field name="table" class="d-block"/>
                <footer>
                    <button name="action_publish" type="object" string="Publish" class="btn-primary" invisible="not is_publishing or state != 'tested'"/>
                    <button name="action_run" type="object" string="Run Tests" class="btn-primary" invisible="state == 'running' or is_publishing and state == 'tested'" data-hotkey="q"/>
                    <button name="action_run" type="object" string="Run Again" invisible="not is_publishing or state != 'tested'"/>
                    <button name="action_stop" type="object" string="Stop" invisible="state != 'running'"/>
                    <button name="action_publish" type="object" string="Publish Anyway" invisible="not is_publishing or state == 'tested'"/>
                    <button special="cancel" string="Close" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>

    <record id="action_skill_comparison" model="ir.actions.act_window">
        <field name="name">Tests</field>
        <field name="res_model">ai.skill.comparison</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
    </record>
</odoo>
