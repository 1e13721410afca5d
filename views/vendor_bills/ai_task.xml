<odoo>
    <record id="task_form_bills" model="ir.ui.view">
        <field name="model">ai.task</field>
        <field name="inherit_id" ref="task_form"/>
        <field name="arch" type="xml">
            <field name="write_mode" position="after">
                <field name="may_merge" invisible="res_model != 'account.move'"/>
            </field>
            <field name="on_schedule" position="before">
                <field name="on_bill_arrival" invisible="res_model != 'account.move'"/>
            </field>
        </field>
    </record>

    <record id="task_setup_form_bills" model="ir.ui.view">
        <field name="model">ai.task.setup</field>
        <field name="inherit_id" ref="task_setup_form"/>
        <field name="priority">10</field>
        <field name="arch" type="xml">
            <group name="offers" position="inside">
                <label for="offer_bills"/>
                <div class="d-flex">
                    <field name="offer_bills"/>
                    <span class="text-muted">Completes draft bills from their documents, on arrival and every hour. It never posts or pays.</span>
                </div>
            </group>
        </field>
    </record>
</odoo>
