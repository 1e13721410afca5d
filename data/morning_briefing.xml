<odoo noupdate="1">
    <record id="skill_morning_briefing" model="ai.skill">
        <field name="name">Morning briefing</field>
        <field name="code">morning_briefing</field>
        <field name="skill_type">plan</field>
        <field name="category">Examples</field>
        <field name="sequence">50</field>
        <field name="description">When someone asks what is on their plate today: their activities, bills due, approvals waiting and meetings.</field>
        <field name="trigger_keywords">morning briefing, daily briefing, reggeli összefoglaló, resumen del día</field>
        <field name="action_message">Preparing your briefing</field>
        <field name="body">Run this plan and pass its answer on. If a part was skipped, say so. Add nothing that it did not find.</field>
        <field name="step_ids" eval='[
            Command.create({"sequence": 1, "name": "activities", "tool": "search_records",
                "arguments": """{"model": "mail.activity", "domain": [["user_id", "=", {{ user_id }}], ["date_deadline", "&lt;=", {{ today }}]], "fields": ["res_name", "summary", "date_deadline"], "limit": 10}"""}),
            Command.create({"sequence": 2, "name": "bills", "tool": "search_records", "is_optional": True,
                "arguments": """{"model": "account.move", "domain": [["move_type", "=", "in_invoice"], ["state", "=", "posted"], ["payment_state", "in", ["not_paid", "partial"]], ["invoice_date_due", "&lt;=", {{ today }}]], "fields": ["partner_id", "invoice_date_due", "amount_residual", "currency_id"], "order": "invoice_date_due", "limit": 10}"""}),
            Command.create({"sequence": 3, "name": "approvals", "tool": "list_waiting_approvals"}),
            Command.create({"sequence": 4, "name": "meetings", "tool": "search_records", "is_optional": True,
                "arguments": """{"model": "calendar.event", "domain": [["partner_ids.user_ids", "in", [{{ user_id }}]], ["stop", ">=", {{ day_start }}], ["start", "&lt;", {{ day_end }}]], "fields": ["name", "display_time"], "order": "start"}"""}),
        ]'/>
        <field name="answer_template">
            **Activities due**

            {{ activities }}

            **Bills due**

            {{ bills }}

            **Approvals waiting for you**

            {{ approvals }}

            **Meetings today**

            {{ meetings }}
        </field>
    </record>
</odoo>
