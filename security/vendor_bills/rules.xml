<odoo>
    <record id="group_bill_agent" model="res.groups">
        <field name="name">AI Bill Agent</field>
        <field name="comment">Fills draft vendor bills and merges documents into their NAV twins. Can't post or pay.</field>
        <field name="implied_ids" eval="[Command.link(ref('group_ai_user'))]"/>
    </record>

    <record id="rule_agent_reads_bills" model="ir.rule">
        <field name="name">AI bill agent: reads vendor bills</field>
        <field name="model_id" ref="account.model_account_move"/>
        <field name="domain_force">[('move_type', 'in', ('in_invoice', 'in_refund', 'in_receipt'))]</field>
        <field name="groups" eval="[Command.link(ref('group_bill_agent'))]"/>
        <field name="perm_write" eval="False"/>
        <field name="perm_create" eval="False"/>
        <field name="perm_unlink" eval="False"/>
    </record>
    <record id="rule_agent_writes_drafts" model="ir.rule">
        <field name="name">AI bill agent: changes draft vendor bills</field>
        <field name="model_id" ref="account.model_account_move"/>
        <field name="domain_force">[('move_type', 'in', ('in_invoice', 'in_refund')), ('state', '=', 'draft')]</field>
        <field name="groups" eval="[Command.link(ref('group_bill_agent'))]"/>
        <field name="perm_read" eval="False"/>
    </record>
    <record id="rule_agent_reads_lines" model="ir.rule">
        <field name="name">AI bill agent: reads the lines of vendor bills</field>
        <field name="model_id" ref="account.model_account_move_line"/>
        <field name="domain_force">[('move_id.move_type', 'in', ('in_invoice', 'in_refund'))]</field>
        <field name="groups" eval="[Command.link(ref('group_bill_agent'))]"/>
        <field name="perm_write" eval="False"/>
        <field name="perm_create" eval="False"/>
        <field name="perm_unlink" eval="False"/>
    </record>
    <record id="rule_agent_writes_draft_lines" model="ir.rule">
        <field name="name">AI bill agent: changes the lines of draft vendor bills</field>
        <field name="model_id" ref="account.model_account_move_line"/>
        <field name="domain_force">[('move_id.move_type', 'in', ('in_invoice', 'in_refund')), ('move_id.state', '=', 'draft')]</field>
        <field name="groups" eval="[Command.link(ref('group_bill_agent'))]"/>
        <field name="perm_read" eval="False"/>
    </record>
    <record id="rule_agent_reads_analytic_lines" model="ir.rule">
        <field name="name">AI bill agent: reads the analytic lines of vendor bills</field>
        <field name="model_id" ref="analytic.model_account_analytic_line"/>
        <field name="domain_force">[('move_line_id.move_id.move_type', 'in', ('in_invoice', 'in_refund'))]</field>
        <field name="groups" eval="[Command.link(ref('group_bill_agent'))]"/>
    </record>

    <record id="rule_bill_review_company" model="ir.rule">
        <field name="name">AI readings of bills: own companies</field>
        <field name="model_id" ref="model_ai_bill_review"/>
        <field name="domain_force">[('move_id.company_id', 'in', company_ids)]</field>
    </record>
    <record id="rule_first_coding_own" model="ir.rule">
        <field name="name">Waiting bills: own</field>
        <field name="model_id" ref="model_ai_bill_first_coding"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
    <record id="rule_bill_posting_own" model="ir.rule">
        <field name="name">Bills to check before posting: own</field>
        <field name="model_id" ref="model_ai_bill_posting"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
    <record id="rule_new_vendors_own" model="ir.rule">
        <field name="name">New vendors: own</field>
        <field name="model_id" ref="model_ai_bill_new_vendors"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
    <record id="rule_new_vendor_own" model="ir.rule">
        <field name="name">New vendor rows: own</field>
        <field name="model_id" ref="model_ai_bill_new_vendor"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
    <record id="rule_open_lines_own" model="ir.rule">
        <field name="name">Accounts and taxes: own</field>
        <field name="model_id" ref="model_ai_bill_open_lines"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
    <record id="rule_open_line_own" model="ir.rule">
        <field name="name">Account and tax rows: own</field>
        <field name="model_id" ref="model_ai_bill_open_line"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
    <record id="rule_vendor_rule_company" model="ir.rule">
        <field name="name">Vendors' coding rules: own companies</field>
        <field name="model_id" ref="model_ai_vendor_rule"/>
        <field name="domain_force">[('company_id', 'parent_of', company_ids)]</field>
    </record>
    <record id="rule_dry_run_own" model="ir.rule">
        <field name="name">Dry runs: own</field>
        <field name="model_id" ref="model_ai_bill_dry_run"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
    <record id="rule_dry_run_line_own" model="ir.rule">
        <field name="name">Dry run results: own</field>
        <field name="model_id" ref="model_ai_bill_dry_run_line"/>
        <field name="domain_force">[('create_uid', '=', user.id)]</field>
    </record>
</odoo>
