<odoo>
    <record id="task_setup_form_playbooks" model="ir.ui.view">
        <field name="model">ai.task.setup</field>
        <field name="inherit_id" ref="task_setup_form"/>
        <field name="arch" type="xml">
            <group name="offers" position="inside">
                <label for="offer_bank"/>
                <div class="d-flex">
                    <field name="offer_bank"/>
                    <span class="text-muted">Matches bank transactions to open invoices, every hour. You approve each match.</span>
                </div>
            </group>
        </field>
    </record>
</odoo>
