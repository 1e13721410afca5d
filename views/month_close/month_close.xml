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

    <record id="bill_periods_form" model="ir.ui.view">
        <field name="model">account.move</field>
        <field name="inherit_id" ref="account.view_move_form"/>
        <field name="arch" type="xml">
            <xpath expr="//field[@name='invoice_line_ids']/list/field[@name='account_id']" position="after">
                <field name="ai_skills_period_start" optional="hide" column_invisible="parent.move_type not in ('in_invoice', 'in_refund')"/>
                <field name="ai_skills_period_end" optional="hide" column_invisible="parent.move_type not in ('in_invoice', 'in_refund')"/>
            </xpath>
        </field>
    </record>
</odoo>
