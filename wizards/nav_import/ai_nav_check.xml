<odoo>
    <record id="nav_list_check_form" model="ir.ui.view">
        <field name="model">ai.nav.check</field>
        <field name="arch" type="xml">
            <form create="0" delete="0" duplicate="0">
                <header>
                    <button name="action_fetch" type="object" string="Fetch from NAV" class="btn-primary"/>
                </header>
                <div class="alert alert-warning" role="alert" invisible="not caveat">
                    <field name="caveat" class="mb-0"/>
                </div>
                <sheet>
                    <group>
                        <group>
                            <field name="date_from"/>
                            <field name="date_to"/>
                        </group>
                        <group>
                            <field name="listed_count"/>
                            <field name="reach" nolabel="1" colspan="2" class="text-muted"/>
                        </group>
                    </group>
                    <div class="alert alert-success" role="status" invisible="invoice_ids or undocumented_ids or move_ids or not listed_count">
                        The books and NAV agree.
                    </div>
                    <div invisible="not invoice_ids">
                        <separator string="In NAV, and Not Booked Like That"/>
                        <field name="invoice_ids">
                            <list limit="20" action="action_open_bill" type="object">
                                <field name="finding" widget="badge" decoration-danger="finding in ('amount', 'annulled')" decoration-warning="finding not in ('amount', 'annulled')" width="130px"/>
                                <field name="supplier_name"/>
                                <field name="name"/>
                                <field name="issue_date"/>
                                <field name="total" invisible="not has_amounts"/>
                                <field name="booked_total" invisible="not booked_total"/>
                                <field name="tax" invisible="not has_amounts" optional="show"/>
                                <field name="booked_tax" invisible="not booked_total" optional="show"/>
                                <field name="currency_name" width="70px"/>
                                <field name="has_amounts" column_invisible="1"/>
                                <field name="error" optional="hide"/>
                                <button name="action_fetch_again" type="object" string="Fetch Again" groups="account.group_account_invoice" invisible="finding not in ('cancelled', 'not_fetched')" width="100px"/>
                            </list>
                        </field>
                    </div>
                    <div invisible="not move_ids">
                        <separator string="Booked, and Not in NAV"/>
                        <field name="move_ids">
                            <list limit="20" action="get_formview_action" type="object">
                                <field name="partner_id" string="Vendor"/>
                                <field name="ref"/>
                                <field name="invoice_date" string="Bill Date"/>
                                <field name="currency_id" column_invisible="1"/>
                                <field name="amount_tax"/>
                                <field name="amount_total"/>
                                <field name="state" widget="badge" decoration-success="state == 'posted'"/>
                            </list>
                        </field>
                    </div>
                    <div invisible="not undocumented_ids">
                        <separator string="Without the Vendor's Document"/>
                        <field name="undocumented_ids">
                            <list limit="20" action="action_open_bill" type="object">
                                <field name="supplier_name"/>
                                <field name="name"/>
                                <field name="issue_date"/>
                                <field name="booked_total"/>
                                <field name="currency_name" width="70px"/>
                            </list>
                        </field>
                    </div>
                </sheet>
            </form>
        </field>
    </record>

    <record id="action_nav_list_check" model="ir.actions.act_window">
        <field name="name">NAV Month-End Check</field>
        <field name="res_model">ai.nav.check</field>
        <field name="view_mode">form</field>
    </record>
    <record id="action_open_nav_check" model="ir.actions.server">
        <field name="name">NAV Month-End Check</field>
        <field name="model_id" ref="model_ai_nav_check"/>
        <field name="state">code</field>
        <field name="code">action = model._open()</field>
    </record>
    <menuitem id="menu_nav_check" parent="account.menu_finance_payables" action="action_open_nav_check" sequence="4"/>
</odoo>
