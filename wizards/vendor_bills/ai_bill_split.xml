<odoo>
    <record id="bill_split_form" model="ir.ui.view">
        <field name="model">ai.bill.split</field>
        <field name="arch" type="xml">
            <form>
                <p class="text-muted">Each invoice gets a draft with its own pages. The file itself is kept as it is.</p>
                <group>
                    <field name="bill_id" invisible="1"/>
                    <field name="file_ids" invisible="1"/>
                    <field name="file_id" required="1" domain="[('id', 'in', file_ids)]" options="{'no_create': True, 'no_open': True}"/>
                    <field name="page_count"/>
                    <field name="first_pages" required="1" placeholder="1, 3, 4" default_focus="1"/>
                </group>
                <footer>
                    <button name="action_split" type="object" string="Split and Complete" class="btn-primary" data-hotkey="q"/>
                    <button string="Discard" special="cancel" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>

    <record id="action_bill_split" model="ir.actions.act_window">
        <field name="name">Split into Bills</field>
        <field name="res_model">ai.bill.split</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
        <field name="context">{'default_bill_id': active_id, 'dialog_size': 'medium'}</field>
    </record>

    <record id="bill_form_split" model="ir.ui.view">
        <field name="model">account.move</field>
        <field name="inherit_id" ref="account.view_move_form"/>
        <field name="arch" type="xml">
            <xpath expr="//header/button[@name='action_post'][last()]" position="after">
                <t groups="account.group_account_invoice">
                    <button name="%(action_bill_split)d" type="action" string="Split into Bills" groups="ai_skills.group_ai_user" invisible="not ai_skills_may_complete or not ai_skills_may_split"/>
                </t>
            </xpath>
        </field>
    </record>

    <record id="access_bill_split" model="ir.model.access">
        <field name="name">ai.bill.split invoicing</field>
        <field name="model_id" ref="model_ai_bill_split"/>
        <field name="group_id" ref="account.group_account_invoice"/>
        <field name="perm_read" eval="True"/>
        <field name="perm_write" eval="True"/>
        <field name="perm_create" eval="True"/>
    </record>
    <record id="rule_bill_split_own" model="ir.rule">
        <field name="name">Splitting a file into bills: own</field>
        <field name="model_id" ref="model_ai_bill_split"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
</odoo>
