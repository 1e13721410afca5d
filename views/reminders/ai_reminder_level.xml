<odoo>
    <record id="reminder_level_list" model="ir.ui.view">
        <field name="model">ai.reminder.level</field>
        <field name="arch" type="xml">
            <list editable="bottom" decoration-muted="not active">
                <field name="name"/>
                <field name="days_overdue" width="110px"/>
                <field name="template_id" context="{'default_model': 'ai.payment.reminder'}" options="{'no_quick_create': true}"/>
                <field name="attaches_invoices"/>
                <field name="active" widget="boolean_toggle"/>
                <button name="action_open_template" type="object" string="Edit Wording" class="btn-link" groups="mail.group_mail_template_editor"/>
            </list>
        </field>
    </record>
    <record id="action_reminder_levels" model="ir.actions.act_window">
        <field name="name">Reminder Levels</field>
        <field name="res_model">ai.reminder.level</field>
        <field name="path">ai-reminder-levels</field>
        <field name="view_mode">list</field>
        <field name="domain">[('active', 'in', (True, False))]</field>
    </record>
</odoo>
