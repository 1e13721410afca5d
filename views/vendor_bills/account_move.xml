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
                    <div class="mt-2 d-flex gap-2" groups="account.group_account_invoice" invisible="not ai_skills_may_compare">
                        <button name="action_ai_skills_same" type="object" string="Same Invoice" class="btn-secondary btn-sm" confirm="The document moves to the other bill, and this draft is removed."/>
                        <button name="action_ai_skills_not_same" type="object" string="Different Invoice" class="btn-secondary btn-sm" invisible="ai_skills_is_sure_double"/>
                    </div>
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

    <record id="bill_kanban" model="ir.ui.view">
        <field name="model">account.move</field>
        <field name="inherit_id" ref="account.view_account_move_kanban"/>
        <field name="arch" type="xml">
            <xpath expr="(//field[@name='state'])[last()]" position="after">
                <field name="ai_skills_status" widget="badge" class="ms-1" groups="account.group_account_invoice" invisible="not ai_skills_status" decoration-success="ai_skills_status == 'ready'" decoration-warning="ai_skills_status == 'check'" decoration-danger="ai_skills_status in ('waiting', 'duplicate')"/>
            </xpath>
        </field>
    </record>

    <record id="bill_search" model="ir.ui.view">
        <field name="model">account.move</field>
        <field name="inherit_id" ref="account.view_account_bill_filter"/>
        <field name="arch" type="xml">
            <!-- An upload that turns out to be a credit note stays under Bills until it is posted. -->
            <filter name="in_invoice" position="attributes">
                <attribute name="domain">['|', ('move_type', '=', 'in_invoice'), '&amp;', ('state', '=', 'draft'), ('ai_skills_is_read', '=', True)]</attribute>
            </filter>
            <xpath expr="//filter[@name='draft']" position="before">
                <filter groups="account.group_account_invoice" name="ai_skills_filled" string="Filled by AI, No Warning" domain="[('ai_skills_status', '=', 'ready')]"/>
                <filter groups="account.group_account_invoice" name="ai_skills_flagged" string="Filled by AI, to Check" domain="[('ai_skills_status', '=', 'check')]"/>
                <filter groups="account.group_account_invoice" name="ai_skills_left" string="Left by AI" domain="[('ai_skills_status', 'in', ('waiting', 'duplicate'))]"/>
                <separator/>
            </xpath>
        </field>
    </record>

    <record id="bill_posting_form" model="ir.ui.view">
        <field name="model">ai.bill.posting</field>
        <field name="arch" type="xml">
            <form>
                <p class="text-success" invisible="not posted_count">
                    Posted, with no warning: <field name="posted_count" class="oe_inline"/>
                </p>
                <p invisible="not merged_count">
                    Merged into a bill that was there already: <field name="merged_count" class="oe_inline"/>
                </p>
                <h4>Not posted yet</h4>
                <field name="warnings"/>
                <footer>
                    <button name="action_review" type="object" string="Review" class="btn-primary" data-hotkey="q"/>
                    <button name="action_post_anyway" type="object" string="Post Anyway" invisible="not may_post" data-hotkey="w"/>
                    <button string="Close" special="cancel" data-hotkey="x"/>
                </footer>
            </form>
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
