<odoo>
    <record id="run_list_agents" model="ir.ui.view">
        <field name="model">ai.run</field>
        <field name="inherit_id" ref="run_list"/>
        <field name="arch" type="xml">
            <field name="name" position="after">
                <field name="work_item_id" optional="show"/>
            </field>
        </field>
    </record>

    <record id="run_form_agents" model="ir.ui.view">
        <field name="model">ai.run</field>
        <field name="inherit_id" ref="run_form"/>
        <field name="arch" type="xml">
            <field name="origin" position="before">
                <field name="work_item_id" invisible="not work_item_id"/>
            </field>
        </field>
    </record>

    <record id="run_search_agents" model="ir.ui.view">
        <field name="model">ai.run</field>
        <field name="inherit_id" ref="run_search"/>
        <field name="arch" type="xml">
            <field name="skill_id" position="after">
                <field name="task_id"/>
            </field>
            <filter name="started" position="before">
                <filter name="no_routine_searches" string="Without Routine Searches" domain="['|', ('kind', '!=', 'scout'), ('state', '=', 'failed')]"/>
                <separator/>
            </filter>
        </field>
    </record>

    <record id="action_runs" model="ir.actions.act_window">
        <field name="context">{'search_default_no_routine_searches': True}</field>
    </record>
</odoo>
