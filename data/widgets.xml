<odoo noupdate="1">
    <record id="skill_payables_chart" model="ai.skill">
        <field name="name">Payables by due date</field>
        <field name="code">payables_by_due_date</field>
        <field name="skill_type">plan</field>
        <field name="category">Examples</field>
        <field name="sequence">50</field>
        <field name="description">When someone asks what the company owes its vendors and when it is due. It shows an interactive chart.</field>
        <field name="trigger_keywords">payables by due date, payables chart, chart of payables, tartozások esedékesség szerint, pagos por vencimiento</field>
        <field name="action_message">Charting payables</field>
        <field name="body">Run this plan and pass its answer on. In a chat the user sees the chart, so draw no other.</field>
        <field name="step_ids" eval='[Command.create({"sequence": 1, "name": "payables", "tool": "chart_payables"})]'/>
        <field name="answer_template">
            {{ payables.company }} owes **{{ payables.total }}**, of which **{{ payables.overdue }}** is overdue.

            {{ payables.periods }}
        </field>
    </record>
</odoo>
