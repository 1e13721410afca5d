<odoo>
    <record id="module_category_ai" model="ir.module.category">
        <field name="name">AI</field>
        <field name="parent_id" ref="base.module_category_productivity"/>
    </record>
    <record id="group_ai_user" model="res.groups">
        <field name="name">User</field>
        <field name="implied_ids" eval="[Command.link(ref('base.group_user'))]"/>
    </record>
    <record id="group_ai_admin" model="res.groups">
        <field name="name">Administrator</field>
        <field name="implied_ids" eval="[Command.link(ref('group_ai_user'))]"/>
    </record>
    <!-- A choice of its own, since an AI administrator may or may not keep the books. -->
    <record id="module_category_ai_accounting" model="ir.module.category">
        <field name="name">AI Accounting</field>
        <field name="parent_id" ref="base.module_category_accounting"/>
    </record>
    <record id="group_ai_accountant" model="res.groups">
        <field name="name">Accountant</field>
        <field name="comment">Completes, corrects and posts bills, adds vendors and matches bank transactions. Sees each line's account.</field>
        <field name="implied_ids" eval="[Command.link(ref('group_ai_user')), Command.link(ref('account.group_account_user')), Command.link(ref('base.group_partner_manager'))]"/>
    </record>
    <function model="res.groups" name="_ai_skills_set_up"/>
    <data noupdate="1">
        <function model="res.groups" name="_ai_skills_welcome_administrators"/>
    </data>
</odoo>
