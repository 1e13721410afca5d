<odoo>
    <record id="new_vendors_form" model="ir.ui.view">
        <field name="model">ai.bill.new.vendors</field>
        <field name="arch" type="xml">
            <form create="0" delete="0" duplicate="0" disable_autofocus="1" class="o_ai_skills_table">
                <header>
                    <button name="action_add" type="object" string="Add Ticked Vendors" class="btn-primary" data-hotkey="q"/>
                </header>
                <p class="text-muted">
                    These senders are not among your contacts. Each is shown as its documents print it. Click a value to correct it, and untick a sender that you don't know.
                </p>
                <div class="alert alert-warning" role="alert" invisible="not notes">
                    <field name="notes" class="mb-0"/>
                </div>
                <field name="row_ids">
                    <list editable="bottom" create="0" delete="0" limit="200" decoration-warning="note">
                        <field name="company_id" column_invisible="1"/>
                        <field name="note" column_invisible="1"/>
                        <field name="has_namesake" column_invisible="1"/>
                        <field name="is_ticked" width="36px"/>
                        <field name="name" decoration-bf="1" class="text-wrap" width="190px"/>
                        <field name="contact_id" placeholder="Existing Contact" options="{'no_create': True}" column_invisible="not parent.has_namesake" width="130px"/>
                        <field name="vat" placeholder="Tax ID" width="112px"/>
                        <field name="group_vat" placeholder="VAT Group" width="106px" optional="show"/>
                        <field name="street" placeholder="Street" class="text-wrap"/>
                        <field name="zip" placeholder="ZIP" width="50px"/>
                        <field name="city" placeholder="City" class="text-wrap" width="80px"/>
                        <field name="country_id" placeholder="Country" options="{'no_create': True, 'no_open': True}" width="80px"/>
                        <field name="bank_account" placeholder="Bank Account" class="text-wrap text-break" width="226px"/>
                        <field name="bill_count" width="40px"/>
                        <button name="action_view_bills" type="object" icon="fa-file-text-o" title="Open its bills"/>
                    </list>
                </field>
            </form>
        </field>
    </record>

    <record id="action_new_vendors" model="ir.actions.server">
        <field name="name">New Vendors</field>
        <field name="model_id" ref="model_ai_bill_new_vendors"/>
        <field name="path">new-vendors</field>
        <field name="state">code</field>
        <field name="code">action = model.action_open()</field>
    </record>
</odoo>
