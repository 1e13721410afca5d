<odoo>
    <record id="memory_link_form" model="ir.ui.view">
        <field name="model">ai.memory.link</field>
        <field name="arch" type="xml">
            <form>
                <group>
                    <field name="relation" placeholder="follows, explains, contradicts…"/>
                    <field name="target_id" options="{'no_create': True}"/>
                </group>
            </form>
        </field>
    </record>
    <record id="action_memory_link" model="ir.actions.act_window">
        <field name="name">Link to Another Memory</field>
        <field name="res_model">ai.memory.link</field>
        <field name="view_mode">form</field>
        <field name="target">new</field>
        <field name="context">{'default_source_id': active_id}</field>
    </record>

    <record id="memory_list" model="ir.ui.view">
        <field name="model">ai.memory</field>
        <field name="arch" type="xml">
            <list duplicate="0" decoration-muted="memory_type == 'archive' or not active">
                <header>
                    <button name="action_confirm" type="object" string="Confirm"/>
                </header>
                <field name="active" column_invisible="1"/>
                <field name="content"/>
                <field name="subject" width="120px"/>
                <field name="memory_type" widget="badge" width="80px"/>
                <field name="scope" widget="badge" width="80px" decoration-info="scope in ('company', 'system')"/>
                <field name="is_standing" string="Standing" width="70px" optional="show"/>
                <field name="user_id" optional="hide"/>
                <field name="company_id" groups="base.group_multi_company" optional="show"/>
                <field name="source" optional="hide"/>
                <field name="suggestion" optional="hide"/>
                <field name="review_date" optional="hide"/>
                <field name="create_date" string="Saved On" optional="hide"/>
                <field name="state" widget="badge" width="90px" decoration-warning="1" invisible="state == 'confirmed'"/>
            </list>
        </field>
    </record>

    <record id="memory_kanban" model="ir.ui.view">
        <field name="model">ai.memory</field>
        <field name="arch" type="xml">
            <kanban class="o_kanban_mobile" records_draggable="0" quick_create="0">
                <templates>
                    <t t-name="card">
                        <field name="content"/>
                        <footer class="gap-1">
                            <field name="subject" class="me-auto text-muted"/>
                            <field name="state" widget="badge" decoration-warning="1" invisible="state == 'confirmed'"/>
                            <field name="scope" widget="badge"/>
                        </footer>
                    </t>
                </templates>
            </kanban>
        </field>
    </record>

    <record id="memory_form" model="ir.ui.view">
        <field name="model">ai.memory</field>
        <field name="arch" type="xml">
            <form duplicate="0">
                <header invisible="not id or not is_editable">
                    <button name="action_confirm" type="object" string="Confirm" class="btn-primary" invisible="state != 'proposed'"/>
                    <button name="action_mark_reviewed" type="object" string="Still True" invisible="not review_date or state != 'confirmed'"/>
                    <button name="action_keep_as_fact" type="object" string="Keep as a Fact" class="btn-primary" invisible="suggestion != 'keep'"/>
                    <button name="action_request_promotion" type="object" string="Share with the Company" invisible="scope in ('company', 'system') or state != 'confirmed'" confirm="An AI Administrator will read this text, and decide whether everyone in the company gets it."/>
                    <button name="action_request_promotion" type="object" string="Share with All Companies" groups="base.group_multi_company" context="{'ai_skills_share_with': 'system'}" invisible="scope in ('company', 'system') or state != 'confirmed'" confirm="An AI Administrator will read this text, and decide whether everyone in all companies gets it."/>
                    <button name="%(action_memory_link)d" type="action" string="Link"/>
                    <button name="action_forget" type="object" string="Forget" confirm="Delete this memory and its earlier versions for good?" confirm-label="Forget"/>
                </header>
                <div class="alert alert-warning mb-2" role="status" invisible="state != 'proposed'">
                    The assistant proposed this after reading a document or other outside content. It is used only once you confirm it.
                </div>
                <div class="alert alert-warning mb-2" role="status" invisible="not forget_proposed or not is_editable">
                    The assistant proposed to forget this after reading outside content.
                    <button name="action_keep" type="object" string="Keep it" class="btn-link p-0 align-baseline"/>
                </div>
                <div class="alert alert-info mb-2" role="status" invisible="suggestion != 'share'">
                    This is used often. If it is true for your colleagues too, share it.
                </div>
                <sheet>
                    <widget name="web_ribbon" title="Replaced" bg_color="text-bg-secondary" invisible="active"/>
                    <field name="content" class="fs-3 mb-3" placeholder="One fact, such as: Bills from Tisza Paper go to office supplies." readonly="not is_editable"/>
                    <group>
                        <group>
                            <field name="subject" readonly="not is_editable"/>
                            <field name="memory_type" readonly="not is_editable"/>
                            <field name="expiry_date" invisible="memory_type != 'working'" readonly="not is_editable"/>
                            <field name="is_standing" readonly="not is_editable"/>
                            <field name="scope" readonly="not is_editable"/>
                            <field name="assistant_id" invisible="scope != 'agent'" readonly="not is_editable" options="{'no_create': True, 'no_open': True}"/>
                            <field name="company_id" groups="base.group_multi_company" invisible="scope == 'system'" readonly="not is_editable" placeholder="All of mine" options="{'no_create': True}"/>
                            <field name="review_date" invisible="scope not in ('company', 'system')" readonly="not is_editable"/>
                        </group>
                        <group invisible="not id">
                            <field name="user_id" invisible="not user_id" options="{'no_open': True}"/>
                            <field name="source"/>
                            <field name="source_run_id" invisible="not source_run_id or not user_id"/>
                            <field name="create_date" string="Saved On"/>
                            <field name="last_used_date" invisible="not last_used_date"/>
                            <field name="replaces_id" invisible="not replaces_id"/>
                            <field name="successor_id" invisible="not successor_id"/>
                        </group>
                    </group>
                    <separator string="Links" invisible="not link_ids and not backlink_ids"/>
                    <field name="link_ids" invisible="not link_ids">
                        <list no_open="1" decoration-warning="is_proposed">
                            <field name="relation"/>
                            <field name="target_id" widget="many2one"/>
                            <button name="action_confirm" type="object" string="Confirm" invisible="not is_proposed"/>
                            <button name="action_remove" type="object" icon="fa-trash-o" title="Remove"/>
                        </list>
                    </field>
                    <field name="backlink_ids" invisible="not backlink_ids">
                        <list no_open="1" decoration-warning="is_proposed">
                            <field name="source_id" widget="many2one"/>
                            <field name="relation"/>
                            <button name="action_confirm" type="object" string="Confirm" invisible="not is_proposed"/>
                            <button name="action_remove" type="object" icon="fa-trash-o" title="Remove"/>
                        </list>
                    </field>
                    <separator string="Sharing Requests" invisible="not promotion_ids"/>
                    <p class="text-muted" invisible="not promotion_ids">Editing this memory withdraws a request that is not decided yet.</p>
                    <field name="promotion_ids" invisible="not promotion_ids">
                        <list no_open="1">
                            <field name="create_date" string="Asked On"/>
                            <field name="scope"/>
                            <field name="state" widget="badge" decoration-success="state == 'approved'" decoration-warning="state == 'pending'"/>
                        </list>
                    </field>
                </sheet>
            </form>
        </field>
    </record>

    <record id="memory_search" model="ir.ui.view">
        <field name="model">ai.memory</field>
        <field name="arch" type="xml">
            <search>
                <field name="content" filter_domain="['|', ('content', 'ilike', self), ('subject', 'ilike', self)]"/>
                <field name="subject"/>
                <filter name="to_confirm" string="To Confirm" domain="['|', '|', ('state', '=', 'proposed'), ('forget_proposed', '=', True), ('link_ids.is_proposed', '=', True)]"/>
                <filter name="due_for_review" string="Due for Review" domain="[('review_date', '&lt;=', context_today().strftime('%Y-%m-%d'))]"/>
                <filter name="suggested" string="Suggested for Promotion" domain="[('suggestion', '!=', False)]"/>
                <filter name="standing" string="Standing Preferences" domain="[('is_standing', '=', True)]"/>
                <separator/>
                <filter name="working" string="Working" domain="[('memory_type', '=', 'working')]"/>
                <filter name="episodic" string="Episodic" domain="[('memory_type', '=', 'episodic')]"/>
                <filter name="semantic" string="Semantic" domain="[('memory_type', '=', 'semantic')]"/>
                <filter name="archive" string="Archive" domain="[('memory_type', '=', 'archive')]"/>
                <separator/>
                <filter name="scope_user" string="User" domain="[('scope', '=', 'user')]"/>
                <filter name="scope_agent" string="Agent" domain="[('scope', '=', 'agent')]"/>
                <filter name="scope_run" string="Run" domain="[('scope', '=', 'run')]"/>
                <filter name="scope_company" string="Company" domain="[('scope', '=', 'company')]"/>
                <filter name="scope_system" string="System" domain="[('scope', '=', 'system')]"/>
                <separator/>
                <filter name="replaced" string="Replaced" domain="[('active', '=', False)]"/>
                <group>
                    <filter name="by_subject" string="Subject" context="{'group_by': 'subject'}"/>
                    <filter name="by_type" string="Type" context="{'group_by': 'memory_type'}"/>
                    <filter name="by_scope" string="Scope" context="{'group_by': 'scope'}"/>
                </group>
            </search>
        </field>
    </record>

    <record id="action_memories" model="ir.actions.act_window">
        <field name="name">Memories</field>
        <field name="res_model">ai.memory</field>
        <field name="path">ai-memories</field>
        <field name="view_mode">list,kanban,form</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Nothing is remembered yet</p>
            <p>Tell the assistant “remember that…”, or add a memory here. Yours are private, even from AI Administrators.</p>
        </field>
    </record>
    <record id="action_memories_to_confirm" model="ir.actions.act_window">
        <field name="name">Memories to Confirm</field>
        <field name="res_model">ai.memory</field>
        <field name="view_mode">list,kanban,form</field>
        <field name="context">{'search_default_to_confirm': 1, 'create': False}</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Nothing to confirm</p>
            <p>What your assistant, or an agent that you supervise, wants to remember after reading a document waits here.</p>
        </field>
    </record>
    <record id="action_memory_graph" model="ir.actions.client">
        <field name="name">Memory Graph</field>
        <field name="tag">ai_skills.memory_graph</field>
        <field name="path">ai-memory-graph</field>
    </record>
    <menuitem id="menu_memories" name="Memories" parent="menu_memory" action="action_memories" sequence="10"/>
    <menuitem id="menu_memory_graph" name="Memory Graph" parent="menu_memory" action="action_memory_graph" sequence="20"/>
    <menuitem id="menu_memories_to_confirm" name="To Confirm" parent="menu_memory" action="action_memories_to_confirm" sequence="30"/>
</odoo>
