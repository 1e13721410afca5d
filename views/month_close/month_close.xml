<odoo>
    <record id="month_close_form" model="ir.ui.view">
        <field name="model">ai.month.close</field>
        <field name="arch" type="xml">
            <form create="0" delete="0" duplicate="0" class="o_ai_skills_close">
                <header>
                    <button name="action_draft" type="object" string="Draft Entries" class="btn-primary" groups="account.group_account_invoice" invisible="not to_draft_count"/>
                    <button name="action_open_entries" type="object" string="Open Entries"/>
                </header>
                <div class="alert alert-info" role="status" invisible="not is_locked">
                    This month is locked, so no entry can be drafted in it.
                </div>
                <sheet>
                    <group>
                        <group>
                            <field name="month"/>
                            <field name="company_id" groups="base.group_multi_company" options="{'no_open': True}"/>
                        </group>
                        <group groups="account.group_account_user">
                            <field name="company_id" invisible="1"/>
                            <field name="journal_id" options="{'no_create': True, 'no_open': True}"/>
                            <field name="accrual_account_id" options="{'no_create': True, 'no_open': True}"/>
                            <field name="prepaid_account_id" options="{'no_create': True, 'no_open': True}"/>
                        </group>
                    </group>
                    <field name="findings" widget="ai_skills_findings" class="d-block"/>
                </sheet>
            </form>
        </field>
    </record>

    <record id="action_month_close" model="ir.actions.act_window">
        <field name="name">Month-End Close</field>
        <field name="res_model">ai.month.close</field>
        <field name="path">month-end-close</field>
        <field name="view_mode">form</field>
    </record>
    <menuitem id="menu_month_close" parent="account.menu_finance_payables" action="action_month_close" sequence="4"/>

    <record id="supplier_statement_form" model="ir.ui.view">
        <field name="model">ai.supplier.statement</field>
        <field name="arch" type="xml">
            <form duplicate="0">
                <header invisible="id">
                    <button special="save" string="Compare" class="btn-primary"/>
                </header>
                <sheet>
                    <group>
                        <group>
                            <field name="file_name" invisible="1"/>
                            <field name="file" filename="file_name" readonly="id"/>
                        </group>
                        <group invisible="not id">
                            <field name="partner_id" options="{'no_create': True}"/>
                            <field name="date"/>
                        </group>
                    </group>
                    <p class="text-muted" invisible="id">Upload the supplier's statement as a PDF, a picture, a CSV or an XLSX file.</p>
                    <div class="alert alert-success" role="status" invisible="not agrees"><field name="summary"/></div>
                    <div class="alert alert-warning" role="status" invisible="agrees or not summary"><field name="summary"/></div>
                    <field name="findings" widget="ai_skills_findings" class="d-block"/>
                </sheet>
            </form>
        </field>
    </record>

    <record id="bill_periods_list" model="ir.ui.view">
        <field name="model">account.move.line</field>
        <field name="priority">90</field>
        <field name="arch" type="xml">
            <list editable="bottom" create="0" delete="0" duplicate="0" default_order="sequence, id">
                <field name="name" readonly="1"/>
                <field name="ai_skills_period_start"/>
                <field name="ai_skills_period_end"/>
                <field name="currency_id" column_invisible="True"/>
                <field name="price_subtotal" readonly="1"/>
            </list>
        </field>
    </record>
    <record id="action_bill_periods" model="ir.actions.act_window">
        <field name="name">Periods</field>
        <field name="res_model">account.move.line</field>
        <field name="view_mode">list</field>
        <field name="view_id" ref="bill_periods_list"/>
        <field name="domain">[('move_id', '=', active_id), ('display_type', '=', 'product')]</field>
    </record>

    <record id="bill_periods_form" model="ir.ui.view">
        <field name="model">account.move</field>
        <field name="inherit_id" ref="account.view_move_form"/>
        <field name="arch" type="xml">
            <xpath expr="//field[@name='invoice_line_ids']/list/field[@name='account_id']" position="after">
                <field name="ai_skills_period_start" optional="hide" column_invisible="parent.move_type not in ('in_invoice', 'in_refund')"/>
                <field name="ai_skills_period_end" optional="hide" column_invisible="parent.move_type not in ('in_invoice', 'in_refund')"/>
            </xpath>
            <!-- The lines of a posted bill are read-only on its form. -->
            <xpath expr="//page[@name='invoice_tab']/field[@name='invoice_line_ids']" position="after">
                <button name="%(action_bill_periods)d" type="action" string="Edit Periods" class="btn-link px-0" groups="account.group_account_user" invisible="state != 'posted' or move_type not in ('in_invoice', 'in_refund')"/>
            </xpath>
        </field>
    </record>
</odoo>
