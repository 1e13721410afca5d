<odoo>
    <record id="first_coding_list" model="ir.ui.view">
        <field name="model">ai.bill.first.coding</field>
        <field name="arch" type="xml">
            <list editable="bottom" create="0" delete="0" duplicate="0" class="o_ai_skills_waiting">
                <header>
                    <button name="action_finish" type="object" string="Finish Selected" class="btn-primary"/>
                    <button name="action_cancel_bills" type="object" string="Cancel Drafts"/>
                </header>
                <field name="company_id" groups="base.group_multi_company" optional="hide"/>
                <field name="name" readonly="1" decoration-bf="1" width="180px"/>
                <field name="bill_count" width="80px" class="pe-3"/>
                <field name="waits_for" widget="badge" decoration-info="is_codable" decoration-danger="waits_for == 'bank'" width="135px"/>
                <field name="reason" class="text-wrap text-muted"/>
                <field name="vendor_id" options="{'no_create': True}" optional="show" invisible="waits_for not in ('new_vendor', 'vendor')" width="90px"/>
                <field name="account_id" options="{'no_create': True}" invisible="not is_codable" placeholder="For all of these bills" width="150px"/>
                <field name="rates" invisible="not is_codable" class="text-wrap" width="100px"/>
                <field name="tax_ids" widget="many2many_tags" options="{'no_create': True}" invisible="not is_codable" width="130px"/>
                <button name="action_review_contact" type="object" string="Add Vendor" class="btn-primary btn-sm" invisible="vendor_id or not is_new_vendor"/>
                <button name="action_finish" type="object" string="Finish" class="btn-primary btn-sm" invisible="not vendor_id or not is_codable"/>
                <button name="action_move_to_sister" type="object" string="Move There" class="btn-primary btn-sm" invisible="not sister_id"/>
                <button name="action_cancel_bills" type="object" string="Cancel Draft" class="btn-secondary btn-sm" invisible="waits_for != 'duplicate'"/>
                <button name="action_finish" type="object" string="Try Again" class="btn-secondary btn-sm" invisible="is_codable or sister_id or waits_for == 'duplicate'"/>
                <button name="action_view_bills" type="object" string="Open" class="btn-link btn-sm"/>
            </list>
        </field>
    </record>

    <record id="first_coding_form" model="ir.ui.view">
        <field name="model">ai.bill.first.coding</field>
        <field name="arch" type="xml">
            <form>
                <group>
                    <group string="Contact, as Printed">
                        <field name="name" required="1"/>
                        <field name="vat"/>
                        <field name="street"/>
                        <field name="zip"/>
                        <field name="city"/>
                        <field name="country_id" options="{'no_create': True}"/>
                        <field name="bank_account"/>
                    </group>
                    <group string="Coding">
                        <field name="bill_count"/>
                        <field name="rates"/>
                        <field name="account_id" options="{'no_create': True}" placeholder="For all of these bills"/>
                        <field name="tax_ids" widget="many2many_tags" options="{'no_create': True}"/>
                    </group>
                </group>
                <footer>
                    <button name="action_save_contact" type="object" string="Save Contact and Finish Bills" class="btn-primary" data-hotkey="q"/>
                    <button string="Discard" special="cancel" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>

    <record id="action_first_coding" model="ir.actions.act_window">
        <field name="name">Waiting Bills</field>
        <field name="res_model">ai.bill.first.coding</field>
        <field name="view_mode">list</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">No bill is waiting for you</p>
            <p>Bills that AI could not finish appear here by vendor. Choose an account and a tax once, and all of that vendor's bills are filled.</p>
        </field>
    </record>
</odoo>
