<odoo>
    <record id="scheduled_answer_list" model="ir.ui.view">
        <field name="model">ai.scheduled.answer</field>
        <field name="arch" type="xml">
            <list>
                <field name="name" string="Question"/>
                <field name="repeat"/>
                <field name="next_date"/>
                <field name="company_id" groups="base.group_multi_company"/>
            </list>
        </field>
    </record>

    <record id="scheduled_answer_form" model="ir.ui.view">
        <field name="model">ai.scheduled.answer</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <button name="action_run_now" type="object" string="Send Now"/>
                </header>
                <sheet>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <group>
                        <field name="question" placeholder="e.g. Which customers are over 30 days late, and by how much?"/>
                        <field name="skill_id" placeholder="Optional, such as Morning briefing" options="{'no_create': true, 'no_open': true}"/>
                        <field name="repeat"/>
                        <field name="first_date"/>
                        <field name="next_date"/>
                        <field name="assistant_id" domain="[('user_id', '=', False)]" options="{'no_create': true, 'no_open': true}"/>
                        <field name="company_id" groups="base.group_multi_company" options="{'no_create': true, 'no_open': true}"/>
                    </group>
                </sheet>
                <chatter/>
            </form>
        </field>
    </record>

    <record id="scheduled_answer_search" model="ir.ui.view">
        <field name="model">ai.scheduled.answer</field>
        <field name="arch" type="xml">
            <search>
                <field name="question"/>
                <field name="skill_id"/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_scheduled_answers" model="ir.actions.act_window">
        <field name="name">Scheduled Answers</field>
        <field name="res_model">ai.scheduled.answer</field>
        <field name="path">ai-scheduled-answers</field>
        <field name="view_mode">list,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Have a question answered each Monday</p>
            <p>Write it once, or choose a skill such as Morning briefing. The answer and its files come as a message.</p>
        </field>
    </record>
    <menuitem id="menu_scheduled_answers" parent="menu_agents" action="action_scheduled_answers" sequence="5"/>
</odoo>
