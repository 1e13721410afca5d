<odoo>
    <record id="document_list" model="ir.ui.view">
        <field name="model">ai.document</field>
        <field name="arch" type="xml">
            <list>
                <field name="name"/>
                <field name="group_ids" widget="many2many_tags"/>
                <field name="company_id" groups="base.group_multi_company"/>
                <field name="write_date" string="Updated" optional="hide"/>
                <field name="state" widget="badge" decoration-success="state == 'ready'" decoration-info="state == 'reading'" decoration-warning="state == 'incomplete'"/>
            </list>
        </field>
    </record>

    <record id="document_form" model="ir.ui.view">
        <field name="model">ai.document</field>
        <field name="arch" type="xml">
            <form>
                <div class="alert alert-warning" role="status" invisible="not notice"><field name="notice"/></div>
                <sheet>
                    <widget name="web_ribbon" title="Archived" bg_color="text-bg-danger" invisible="active"/>
                    <div class="oe_title"><h1><field name="name" placeholder="e.g. Travel policy"/></h1></div>
                    <group>
                        <field name="file_name" invisible="1"/>
                        <field name="datas" filename="file_name"/>
                        <field name="group_ids" widget="many2many_tags" placeholder="Every AI user" options="{'no_create': true}" groups="ai_skills.group_ai_admin"/>
                        <field name="company_id" placeholder="All companies" groups="base.group_multi_company" options="{'no_create': true, 'no_open': true}"/>
                        <field name="state" widget="badge" invisible="not id" decoration-success="state == 'ready'" decoration-info="state == 'reading'" decoration-warning="state == 'incomplete'"/>
                    </group>
                </sheet>
            </form>
        </field>
    </record>

    <record id="document_search" model="ir.ui.view">
        <field name="model">ai.document</field>
        <field name="arch" type="xml">
            <search>
                <field name="name"/>
                <field name="group_ids"/>
                <filter name="unread" string="Not All Read" domain="[('state', '!=', 'ready')]"/>
                <separator/>
                <filter name="archived" string="Archived" domain="[('active', '=', False)]"/>
            </search>
        </field>
    </record>

    <record id="action_documents" model="ir.actions.act_window">
        <field name="name">Company Documents</field>
        <field name="res_model">ai.document</field>
        <field name="path">ai-documents</field>
        <field name="view_mode">list,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Add a policy, a manual or a contract</p>
            <p>The assistant answers from it, and names the page. PDF, Word, Excel, text and Markdown files work.</p>
        </field>
    </record>
    <menuitem id="menu_documents" parent="menu_memory" action="action_documents" groups="group_ai_admin" sequence="15"/>
</odoo>
