<odoo>
    <record id="usage_graph" model="ir.ui.view">
        <field name="model">ai.usage</field>
        <field name="arch" type="xml">
            <graph stacked="1">
                <field name="date" interval="day"/>
                <field name="model"/>
                <field name="tokens" type="measure"/>
            </graph>
        </field>
    </record>

    <record id="usage_pivot" model="ir.ui.view">
        <field name="model">ai.usage</field>
        <field name="arch" type="xml">
            <pivot>
                <field name="skill_id" type="row"/>
                <field name="date" interval="month" type="col"/>
                <field name="tokens" type="measure"/>
                <field name="cost" type="measure"/>
            </pivot>
        </field>
    </record>

    <record id="usage_list" model="ir.ui.view">
        <field name="model">ai.usage</field>
        <field name="arch" type="xml">
            <list>
                <field name="date"/>
                <field name="user_id" widget="many2one_avatar_user"/>
                <field name="assistant_id" optional="show"/>
                <field name="skill_id" optional="show"/>
                <field name="origin" optional="show"/>
                <field name="model"/>
                <field name="company_id" groups="base.group_multi_company" optional="show"/>
                <field name="input_tokens" string="Input" sum="Total" optional="show"/>
                <field name="cached_tokens" sum="Total" optional="hide"/>
                <field name="output_tokens" string="Output" sum="Total" optional="show"/>
                <field name="is_estimated" optional="hide"/>
                <field name="cost" sum="Total" digits="[16, 4]"/>
                <field name="state" widget="badge" decoration-success="state == 'ok'" decoration-danger="state == 'error'" decoration-info="state == 'running'"/>
            </list>
        </field>
    </record>

    <record id="usage_search" model="ir.ui.view">
        <field name="model">ai.usage</field>
        <field name="arch" type="xml">
            <search>
                <field name="user_id"/>
                <field name="assistant_id"/>
                <field name="skill_id"/>
                <field name="model"/>
                <filter name="mine" string="My Use" domain="[('user_id', '=', uid)]"/>
                <filter name="failed" string="Failed" domain="[('state', '=', 'error')]"/>
                <separator/>
                <filter name="period" string="Date" date="date"/>
                <group>
                    <filter name="by_user" string="User" context="{'group_by': 'user_id'}"/>
                    <filter name="by_assistant" string="Assistant" context="{'group_by': 'assistant_id'}"/>
                    <filter name="by_skill" string="Skill" context="{'group_by': 'skill_id'}"/>
                    <filter name="by_origin" string="Started By" context="{'group_by': 'origin'}"/>
                    <filter name="by_model" string="Model" context="{'group_by': 'model'}"/>
                    <filter name="by_date" string="Date" context="{'group_by': 'date'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_usage" model="ir.actions.act_window">
        <field name="name">Use and Cost</field>
        <field name="res_model">ai.usage</field>
        <field name="view_mode">graph,pivot,list</field>
        <field name="context">{'search_default_period': 1}</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_empty_folder">No model was called in this period</p>
            <p>Every call appears here with its tokens, and with its cost once its provider has prices.</p>
        </field>
    </record>
    <menuitem id="menu_usage" parent="menu_monitoring" action="action_usage" groups="group_ai_admin" sequence="20"/>

    <record id="run_list_usage" model="ir.ui.view">
        <field name="model">ai.run</field>
        <field name="inherit_id" ref="run_list"/>
        <field name="arch" type="xml">
            <field name="state" position="before">
                <field name="tokens" sum="Total" optional="show"/>
                <field name="cost" sum="Total" digits="[16, 4]" optional="show"/>
            </field>
        </field>
    </record>

    <record id="run_form_usage" model="ir.ui.view">
        <field name="model">ai.run</field>
        <field name="inherit_id" ref="run_form"/>
        <field name="arch" type="xml">
            <group name="when" position="inside">
                <field name="tokens" invisible="not tokens"/>
                <field name="cost" digits="[16, 4]" invisible="not cost"/>
            </group>
            <xpath expr="//field[@name='step_ids']/list/field[@name='duration']" position="after">
                <field name="tokens" column_invisible="not parent.tokens" invisible="not tokens"/>
            </xpath>
        </field>
    </record>
</odoo>
