<odoo>
    <record id="bank_choice_form" model="ir.ui.view">
        <field name="model">ai.bank.choice</field>
        <field name="arch" type="xml">
            <form>
                <field name="currency_id" invisible="1"/>
                <field name="company_id" invisible="1"/>
                <field name="account_domain" invisible="1"/>
                <h3 class="d-flex justify-content-between gap-3">
                    <field name="label" class="text-break"/>
                    <field name="amount" class="text-nowrap w-auto"/>
                </h3>
                <field name="partner_name" class="d-block text-muted" invisible="not partner_name"/>
                <div class="alert alert-info" role="status" invisible="not reason"><field name="reason" class="mb-0"/></div>
                <field name="candidate_ids" invisible="not candidate_ids">
                    <list editable="bottom" create="0" delete="0">
                        <field name="is_chosen" widget="boolean_toggle" options="{'autosave': false}" width="50px"/>
                        <field name="document" width="150px"/>
                        <field name="currency_id" column_invisible="True"/>
                        <field name="open_amount"/>
                        <field name="partner_id" options="{'no_open': true}"/>
                        <field name="reference"/>
                        <field name="due_date"/>
                    </list>
                </field>
                <group>
                    <field name="invoice_ids" widget="many2many_tags" options="{'no_create': true}" placeholder="Search invoices and bills by number"/>
                    <field name="account_id" domain="account_domain" options="{'no_create': true, 'no_open': true}" placeholder="For the whole amount, or for the difference"/>
                    <field name="partner_id" options="{'no_create': true, 'no_open': true}" invisible="not account_id"/>
                </group>
                <footer>
                    <button name="action_propose" type="object" string="Show Entry" class="btn-primary" data-hotkey="q"/>
                    <button special="cancel" string="Cancel" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>
</odoo>
