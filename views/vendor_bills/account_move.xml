<odoo>
    <record id="bill_form" model="ir.ui.view">
        <field name="model">account.move</field>
        <field name="inherit_id" ref="account.view_move_form"/>
        <field name="arch" type="xml">
            <xpath expr="//header/button[@name='action_post'][last()]" position="after">
                <t groups="account.group_account_invoice">
                    <button name="action_ai_skills_complete" type="object" string="Complete with AI" groups="ai_skills.group_ai_user" invisible="not id or not ai_skills_may_complete"/>
                    <button name="action_ai_skills_undo" type="object" string="Undo AI Fill" invisible="state != 'draft' or not ai_skills_is_filled"/>
                </t>
            </xpath>
            <xpath expr="/form/sheet" position="before">
                <field name="ai_skills_fill_stamp" invisible="1"/>
                <div class="alert alert-warning o_ai_skills_alert" role="alert" invisible="not ai_skills_alert">
                    <field name="ai_skills_alert" class="mb-0"/>
                </div>
            </xpath>
            <xpath expr="//field[@name='invoice_line_ids']/list/field[@name='account_id']" position="after">
                <field name="ai_skills_source_id" optional="hide" column_invisible="not parent.ai_skills_is_filled"/>
            </xpath>
            <xpath expr="//page[@id='invoice_tab']" position="after">
                <page name="ai_skills_review" string="AI Review" invisible="not ai_skills_details">
                    <field name="ai_skills_details" class="o_ai_skills_details"/>
                </page>
            </xpath>
            <xpath expr="//group[@name='accounting_info_group']" position="inside">
                <field name="ai_skills_no_history" invisible="move_type != 'in_invoice'"/>
            </xpath>
        </field>
    </record>

    <record id="bill_list" model="ir.ui.view">
        <field name="model">account.move</field>
        <field name="inherit_id" ref="account.view_invoice_tree"/>
        <field name="arch" type="xml">
            <xpath expr="/list/header" position="inside">
                <button name="action_ai_skills_complete" type="object" string="Complete with AI" groups="ai_skills.group_ai_user" invisible="context.get('default_move_type') not in ('in_invoice', 'in_refund')"/>
            </xpath>
            <field name="status_in_payment" position="after">
                <field name="ai_skills_status" widget="badge" optional="show" groups="account.group_account_invoice" column_invisible="context.get('default_move_type') not in ('in_invoice', 'in_refund')" decoration-success="ai_skills_status == 'ready'" decoration-warning="ai_skills_status == 'check'" decoration-danger="ai_skills_status in ('waiting', 'duplicate')"/>
            </field>
        </field>
    </record>

    <record id="bill_search" model="ir.ui.view">
        <field name="model">account.move</field>
        <field name="inherit_id" ref="account.view_account_bill_filter"/>
        <field name="arch" type="xml">
            <xpath expr="//filter[@name='draft']" position="before">
                <filter groups="account.group_account_invoice" name="ai_skills_filled" string="Filled by AI, No Warning" domain="[('state', '=', 'draft'), ('ai_skills_review_ids', 'any', [('outcome', 'in', ('filled', 'merged')), ('has_alert', '=', False)])]"/>
                <filter groups="account.group_account_invoice" name="ai_skills_flagged" string="Filled by AI, to Check" domain="[('state', '=', 'draft'), ('ai_skills_review_ids', 'any', [('outcome', 'in', ('filled', 'merged')), ('has_alert', '=', True)])]"/>
                <filter groups="account.group_account_invoice" name="ai_skills_left" string="Left by AI" domain="[('state', '=', 'draft'), ('ai_skills_review_ids.outcome', 'in', ('needs_human', 'duplicate'))]"/>
                <separator/>
            </xpath>
        </field>
    </record>

    <record id="action_complete_bills" model="ir.actions.server">
        <field name="name">Complete with AI</field>
        <field name="model_id" ref="account.model_account_move"/>
        <field name="binding_model_id" ref="account.model_account_move"/>
        <field name="binding_view_types">list,kanban</field>
        <field name="state">code</field>
        <field name="code">action = records.action_ai_skills_complete()</field>
    </record>
    <function model="account.move" name="_ai_skills_offer_list_action"/>
</odoo>
