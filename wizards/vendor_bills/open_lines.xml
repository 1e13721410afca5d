<odoo>
    <record id="open_lines_form" model="ir.ui.view">
        <field name="model">ai.bill.open.lines</field>
        <field name="arch" type="xml">
            <form create="0" delete="0" duplicate="0" disable_autofocus="1" class="o_ai_skills_table">
                <header>
                    <button name="action_fill" type="object" string="Fill the Bills" class="btn-primary" data-hotkey="q"/>
                </header>
                <p class="text-muted">
                    No earlier bill settles these lines. Check each suggestion, and click it to choose another. A bill waits while one of its lines has no account. Later bills follow the ones that you post.
                </p>
                <field name="row_ids">
                    <list editable="bottom" create="0" delete="0" limit="200" decoration-warning="not account_id">
                        <field name="company_id" column_invisible="1"/>
                        <field name="currency_id" column_invisible="1"/>
                        <field name="is_no_cost" column_invisible="1"/>
                        <field name="account_source" column_invisible="1"/>
                        <field name="tax_source" column_invisible="1"/>
                        <field name="vendor_id" options="{'no_open': True}" decoration-bf="1" width="170px"/>
                        <field name="label" class="text-wrap" width="210px"/>
                        <field name="amount" width="110px"/>
                        <field name="printed_tax" class="text-wrap" width="100px"/>
                        <field name="account_id" options="{'no_create': True, 'no_open': True}" width="240px"/>
                        <field name="tax_id" options="{'no_create': True, 'no_open': True}" width="100px"/>
                        <field name="source" class="text-wrap text-muted small"/>
                    </list>
                </field>
            </form>
        </field>
    </record>
</odoo>
