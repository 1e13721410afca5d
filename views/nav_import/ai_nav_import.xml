<odoo>
    <record id="nav_import_form" model="ir.ui.view">
        <field name="model">ai.nav.import</field>
        <field name="arch" type="xml">
            <form duplicate="0">
                <header>
                    <button name="action_fetch" type="object" string="Fetch from NAV" class="btn-primary" invisible="not id or not is_on"/>
                </header>
                <div class="alert alert-danger" role="alert" invisible="not error">
                    The last fetch failed. Nothing is lost, and it will be tried again.
                    <field name="error" class="mb-0"/>
                </div>
                <div class="alert alert-warning" role="alert" invisible="has_agent">
                    No bill agent works for this company, so the drafts stay empty until someone presses Complete with AI.
                    <button name="%(action_task_setup)d" type="action" string="Set Up Agents" icon="oi-arrow-right" class="btn-link p-0"/>
                </div>
                <sheet>
                    <group>
                        <group string="Incoming Invoices">
                            <field name="company_id" readonly="id" options="{'no_create': true}"/>
                            <field name="is_on" widget="boolean_toggle" options="{'autosave': false}"/>
                            <field name="first_day"/>
                            <field name="journal_id" groups="account.group_account_invoice" options="{'no_create': true}"/>
                        </group>
                        <group string="Progress" invisible="not id">
                            <field name="listed_until"/>
                            <field name="started_date" invisible="not started_date"/>
                            <field name="next_date" invisible="not is_on or (started_date and not error)"/>
                        </group>
                    </group>
                    <p class="text-muted">
                        It asks NAV every four hours, as the technical user in the Invoicing settings, and reports nothing.
                    </p>
                </sheet>
            </form>
        </field>
    </record>

    <record id="nav_import_list" model="ir.ui.view">
        <field name="model">ai.nav.import</field>
        <field name="arch" type="xml">
            <list decoration-danger="error" decoration-muted="not is_on">
                <field name="company_id"/>
                <field name="is_on"/>
                <field name="first_day"/>
                <field name="listed_until"/>
                <field name="error"/>
            </list>
        </field>
    </record>

    <record id="action_nav_import" model="ir.actions.act_window">
        <field name="name">NAV Import</field>
        <field name="res_model">ai.nav.import</field>
        <field name="path">ai-nav-import</field>
        <field name="view_mode">list,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Fetch a Hungarian company's bills from NAV</p>
            <p>Enter NAV's technical user in the Invoicing settings. Then press New, and choose the first day.</p>
        </field>
    </record>
    <menuitem id="menu_nav_import" parent="menu_configuration" action="action_nav_import" groups="group_ai_admin" sequence="5"/>
</odoo>
