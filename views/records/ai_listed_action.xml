<odoo>
    <record id="listed_action_list" model="ir.ui.view">
        <field name="model">ai.listed.action</field>
        <field name="arch" type="xml">
            <list editable="bottom">
                <field name="is_allowed" widget="boolean_toggle" width="70px"/>
                <field name="name" placeholder="e.g. Confirm the bill"/>
                <field name="model_id" options="{'no_create': true, 'no_open': true}" domain="[('transient', '=', False)]" placeholder="e.g. Journal Entry"/>
                <field name="method" placeholder="e.g. action_post"/>
                <field name="sends_communication" width="120px"/>
                <field name="spends_money" width="110px"/>
                <field name="deletes_data" width="100px"/>
                <field name="writes_external" width="190px"/>
            </list>
        </field>
    </record>

    <record id="action_listed_actions" model="ir.actions.act_window">
        <field name="name">Callable Actions</field>
        <field name="res_model">ai.listed.action</field>
        <field name="view_mode">list</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">List a button that the AI may press</p>
            <p>It can press none until you list it here and set the capability “Run Actions” to Ask or Allow.</p>
        </field>
    </record>
    <menuitem id="menu_listed_actions" parent="menu_safety" action="action_listed_actions" sequence="70"/>
</odoo>
