<odoo>
    <record id="task_setup_form" model="ir.ui.view">
        <field name="model">ai.task.setup</field>
        <field name="arch" type="xml">
            <form>
                <p class="text-muted">Each job gets an agent with a user of its own, which has only the rights for that job and can't log in.</p>
                <group name="offers"/>
                <group>
                    <field name="supervisor_id" widget="many2one_avatar_user" options="{'no_create': true}"/>
                    <field name="company_ids" widget="many2many_tags" options="{'no_create': true}" groups="base.group_multi_company"/>
                </group>
                <footer>
                    <button name="action_create" type="object" string="Set Up" class="btn-primary" data-hotkey="q"/>
                    <button special="cancel" string="Cancel" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>

    <record id="action_task_setup" model="ir.actions.act_window">
        <field name="name">Set Up an Agent</field>
        <field name="res_model">ai.task.setup</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
    </record>
    <menuitem id="menu_task_setup" parent="menu_agents" action="action_task_setup" groups="group_ai_admin" sequence="80"/>
</odoo>
