<odoo>
    <record id="task_setup_form_products" model="ir.ui.view">
        <field name="model">ai.task.setup</field>
        <field name="inherit_id" ref="task_setup_form"/>
        <field name="arch" type="xml">
            <group name="offers" position="inside">
                <label for="offer_products"/>
                <div class="d-flex">
                    <field name="offer_products"/>
                    <span class="text-muted">Proposes missing taxes, accounts and codes from similar products, every day.</span>
                </div>
            </group>
        </field>
    </record>
</odoo>
