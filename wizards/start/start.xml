<odoo>
    <record id="start_company_form" model="ir.ui.view">
        <field name="model">ai.start.company</field>
        <field name="arch" type="xml">
            <form>
                <group>
                    <field name="name" placeholder="As your suppliers print it"/>
                    <field name="vat"/>
                    <field name="country_id" options="{'no_create': true, 'no_open': true}"/>
                    <field name="chart" invisible="not may_load_chart" required="may_load_chart"/>
                </group>
                <p class="text-muted" invisible="not may_load_chart">
                    Another chart replaces this company's accounts, taxes and currency. Loading it can take a minute.
                </p>
                <p class="text-muted" invisible="may_load_chart">
                    The chart of accounts stays, since one was chosen or the company has entries, if only drafts.
                </p>
                <footer>
                    <button name="action_save" type="object" string="Save" class="btn-primary" data-hotkey="q"/>
                    <button special="cancel" string="Cancel" data-hotkey="x"/>
                </footer>
            </form>
        </field>
    </record>

    <record id="action_start_company" model="ir.actions.act_window">
        <field name="name">Your Company</field>
        <field name="res_model">ai.start.company</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
        <field name="context">{'dialog_size': 'medium'}</field>
    </record>

    <record id="start_form" model="ir.ui.view">
        <field name="model">ai.start</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" duplicate="0">
                <sheet>
                    <div class="o_ai_skills_start mx-auto">
                        <h1>Fill your first vendor bill</h1>
                        <p class="text-muted">This needs no model, and nothing leaves your server.</p>
                        <section name="company">
                            <i class="fa fa-check text-bg-success" title="Done" invisible="not is_company_ready"/>
                            <h3>Say who you are</h3>
                            <p class="text-muted">A bill must be addressed to your company, and is booked with your country's taxes.</p>
                            <p><field name="company_facts" class="mb-0"/></p>
                            <button name="%(action_start_company)d" type="action" string="Set Up the Company" class="btn-primary" invisible="is_company_ready or not may_set_up"/>
                            <button name="%(action_start_company)d" type="action" string="Change" class="btn-link p-0" invisible="not is_company_ready or not may_set_up"/>
                            <p invisible="is_company_ready or may_set_up">Ask a system administrator to complete this.</p>
                        </section>
                        <section name="upload">
                            <i class="fa fa-check text-bg-success" title="Done" invisible="not has_read_bill"/>
                            <h3>Upload suppliers' invoices</h3>
                            <p class="text-muted">Each becomes a draft bill. Later, press “Complete with AI” on any uploaded bill.</p>
                            <widget name="ai_skills_upload" title="Upload Invoices" btnClass="btn btn-primary" invisible="not may_book or not is_company_ready"/>
                            <widget name="ai_skills_upload" title="Upload Invoices" btnClass="btn btn-secondary" invisible="not may_book or is_company_ready"/>
                            <p invisible="may_book">For this you also need the right AI Accounting: Accountant.</p>
                        </section>
                        <section name="vendors">
                            <i class="fa fa-check text-bg-success" title="Done" invisible="not has_filled_bill"/>
                            <h3>Code each new vendor once</h3>
                            <p class="text-muted">Choose its account and tax. Its later bills follow those that you post.</p>
                            <button name="%(action_waiting_bills)d" type="action" string="Waiting Bills" class="btn-secondary" invisible="not may_book"/>
                        </section>
                        <h2 class="border-top pt-3 mt-2">Then, if you like</h2>
                        <section name="agent">
                            <i class="fa fa-check text-bg-success" title="Done" invisible="not has_agent"/>
                            <h3>Let an agent do it for every bill</h3>
                            <button name="%(action_task_setup)d" type="action" string="Set Up an Agent" class="btn-secondary me-2"/>
                            <button name="%(action_dry_run)d" type="action" string="Replay Past Bills" class="btn-secondary" invisible="not may_book"/>
                        </section>
                        <section name="model">
                            <i class="fa fa-check text-bg-success" title="Done" invisible="not has_model"/>
                            <h3>Connect a model for the chat</h3>
                            <button name="%(action_providers)d" type="action" string="Providers" class="btn-secondary"/>
                        </section>
                        <section name="users" invisible="not may_set_up">
                            <h3>Give your colleagues their rights</h3>
                            <p class="text-muted">Accountants need AI Accounting: Accountant. For the chat alone, AI: User is enough.</p>
                            <button name="%(base.action_res_users)d" type="action" string="Users" class="btn-secondary"/>
                        </section>
                    </div>
                </sheet>
            </form>
        </field>
    </record>

    <record id="action_start" model="ir.actions.server">
        <field name="name">Get Started</field>
        <field name="model_id" ref="model_ai_start"/>
        <field name="path">ai-start</field>
        <field name="state">code</field>
        <field name="code">action = model.action_open()</field>
    </record>
    <menuitem id="menu_start" parent="menu_configuration" action="action_start" groups="group_ai_admin" sequence="1"/>

    <record id="settings_form_start" model="ir.ui.view">
        <field name="model">res.config.settings</field>
        <field name="inherit_id" ref="settings_form"/>
        <field name="priority">99</field>
        <field name="arch" type="xml">
            <block name="ai_skills_limits" position="before">
                <block title="Get Started" name="ai_skills_start">
                    <setting string="First Steps" help="From your company's details to the first filled bill, an agent and a model">
                        <button name="%(action_start)d" type="action" string="Get Started" icon="oi-arrow-right" class="btn-link ps-0"/>
                    </setting>
                </block>
                <!-- What most people set comes before the limits. -->
                <block name="ai_skills_bills" position="move"/>
                <block name="ai_skills_models" position="move"/>
                <block name="ai_skills_approvals" position="move"/>
            </block>
        </field>
    </record>

    <!-- By its address, since the client that installed the addon has not loaded it yet. -->
    <record id="action_start_after_install" model="ir.actions.act_url">
        <field name="name">Get Started</field>
        <field name="url">/odoo/ai-start</field>
        <field name="target">self</field>
    </record>
    <data noupdate="1">
        <record id="todo_start" model="ir.actions.todo">
            <field name="action_id" ref="action_start_after_install"/>
        </record>
    </data>
</odoo>
