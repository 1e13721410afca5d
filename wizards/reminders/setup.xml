<odoo>
    <record id="task_setup_form_reminders" model="ir.ui.view">
        <field name="model">ai.task.setup</field>
        <field name="inherit_id" ref="task_setup_form"/>
        <field name="arch" type="xml">
            <group name="offers" position="inside">
                <label for="offer_follow_ups"/>
                <div class="d-flex">
                    <field name="offer_follow_ups"/>
                    <span class="text-muted">Drafts reminders to overdue customers, every day. You approve each email.</span>
                </div>
            </group>
        </field>
    </record>
</odoo>
