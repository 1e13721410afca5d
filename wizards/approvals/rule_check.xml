<odoo>
    <template id="rule_check_answer">
        <div t-attf-class="alert alert-{{ colour }}" role="status"><strong t-out="verdict"/> <t t-out="why"/></div>
        <table t-if="rows" class="table table-sm">
            <thead>
                <tr><th/><th>When</th><th>Then</th><th>This call</th></tr>
            </thead>
            <tbody>
                <tr t-foreach="rows" t-as="row" t-att-class="'fw-bold o_ai_skills_decides table-' + colour if row['decides'] else None">
                    <td t-out="row_index + 1"/>
                    <td t-out="row['when']"/>
                    <td t-out="row['then']"/>
                    <td t-if="row['decides']">Decides</td>
                    <td t-elif="row['fits'] and not row_last" class="text-muted">Fits, but comes later</td>
                    <td t-else=""/>
                </tr>
            </tbody>
        </table>
    </template>

    <record id="rule_check_form" model="ir.ui.view">
        <field name="model">ai.rule.check</field>
        <field name="arch" type="xml">
            <form>
                <group>
                    <group string="Who">
                        <field name="start" widget="radio"/>
                        <field name="user_id" invisible="start == 'task'" options="{'no_create': true, 'no_open': true}"/>
                        <field name="assistant_id" invisible="start != 'chat'" options="{'no_create': true, 'no_open': true}"/>
                        <field name="task_id" invisible="start != 'task'" placeholder="Choose a task" options="{'no_create': true, 'no_open': true}"/>
                    </group>
                    <group string="What">
                        <field name="tool"/>
                        <field name="skill_id" invisible="tool != 'use_skill'" placeholder="Choose a skill" options="{'no_create': true, 'no_open': true}"/>
                        <field name="currency_id" invisible="1"/>
                        <field name="amount"/>
                        <field name="tag_ids" widget="many2many_tags" options="{'no_create': true}"/>
                        <field name="only_creates" invisible="start != 'task'"/>
                    </group>
                </group>
                <field name="answer"/>
                <footer>
                    <button special="cancel" string="Close" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>

    <record id="action_rule_check" model="ir.actions.act_window">
        <field name="name">Which Rule Decides?</field>
        <field name="res_model">ai.rule.check</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
    </record>
    <menuitem id="menu_rule_check" parent="menu_safety" action="action_rule_check" sequence="90"/>
</odoo>
