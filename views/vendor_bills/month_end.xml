<odoo>
    <record id="nav_check_list" model="ir.ui.view">
        <field name="model">account.move</field>
        <field name="priority">90</field>
        <field name="arch" type="xml">
            <list create="0" default_order="invoice_date desc, id desc">
                <field name="ai_skills_nav_gap" widget="badge" decoration-warning="ai_skills_nav_gap == 'not_in_nav'" decoration-info="ai_skills_nav_gap == 'no_document'"/>
                <field name="name"/>
                <field name="partner_id" string="Vendor"/>
                <field name="ref"/>
                <field name="invoice_date" string="Bill Date"/>
                <field name="company_id" groups="base.group_multi_company" optional="hide"/>
                <field name="currency_id" column_invisible="1"/>
                <field name="amount_tax"/>
                <field name="amount_total"/>
                <field name="state" widget="badge" decoration-success="state == 'posted'"/>
            </list>
        </field>
    </record>

    <record id="nav_check_search" model="ir.ui.view">
        <field name="model">account.move</field>
        <field name="priority">90</field>
        <field name="arch" type="xml">
            <search>
                <field name="partner_id" string="Vendor"/>
                <field name="ref"/>
                <filter name="no_document" string="NAV Bills Without a Document" domain="[('ai_skills_nav_gap', '=', 'no_document')]"/>
                <filter name="not_in_nav" string="Domestic Bills That NAV Lacks" domain="[('ai_skills_nav_gap', '=', 'not_in_nav')]"/>
                <separator/>
                <filter name="recent" string="This Month and Last" domain="[('invoice_date', '>=', (context_today() + relativedelta(months=-1, day=1)).strftime('%Y-%m-%d'))]"/>
                <filter name="invoice_date" string="Bill Date" date="invoice_date"/>
                <group>
                    <filter name="by_vendor" string="Vendor" context="{'group_by': 'partner_id'}"/>
                    <filter name="by_month" string="Month" context="{'group_by': 'invoice_date:month'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_nav_check" model="ir.actions.act_window">
        <field name="name">NAV Month-End Check</field>
        <field name="res_model">account.move</field>
        <field name="view_mode">list,form</field>
        <field name="view_id" ref="nav_check_list"/>
        <field name="search_view_id" ref="nav_check_search"/>
        <field name="domain">[('ai_skills_nav_gap', 'in', ['no_document', 'not_in_nav'])]</field>
        <field name="context">{'search_default_recent': 1, 'default_move_type': 'in_invoice'}</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">The books and NAV agree</p>
            <p>This lists bills from NAV that have no document yet, and Hungarian vendors' bills that have not come from NAV.</p>
        </field>
    </record>
</odoo>
