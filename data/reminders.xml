<odoo>
    <data noupdate="1">
        <record id="skill_payment_follow_ups" model="ai.skill">
            <field name="name">Remind a customer of overdue invoices</field>
            <field name="code">payment_follow_ups</field>
            <field name="skill_type">plan</field>
            <field name="state">published</field>
            <field name="sequence">3</field>
            <field name="description">Use when asked which customers are overdue, or to remind or chase them. It nets overdue invoices against credit notes and unmatched payments, drafts the reminder in the customer's language, and emails it after approval. Not for vendor bills.</field>
            <field name="trigger_keywords">remind this customer, send a payment reminder, send the payment reminder, chase this customer, follow up this customer, küldj fizetési emlékeztetőt, küldj felszólítást, sende eine Zahlungserinnerung, relance ce client, envoie un rappel de paiement, envía un recordatorio de pago</field>
            <field name="body">
                # Following up overdue invoices

                This is for customers (`res.partner`) with posted invoices past their due date, in the current company.
                A contact stands for its whole company, which gets one reminder.

                ## What to do

                1. Use the customer on screen or those that the person names. For "who is overdue?" or "all of them", call
                   `list_overdue_customers`.
                2. Call `draft_payment_reminder` for each. It changes nothing, and gives the amounts and the text.
                3. If the person wants it sent, call `send_payment_reminder`. That waits for approval. Using this skill with
                   the input `partner_id` does both steps. For more than ten customers, call `queue_work_items` with this
                   skill instead, if you have that tool.
                4. Report one line a customer: the amount due and the address, or the reason as given.

                ## What the tools do

                - In each currency they add up the overdue instalments, and take off open credit notes, unmatched payments
                  and the customer's unreconciled bank transactions. Currencies are never mixed.
                - They leave out blocked invoices, those that Odoo marks as not to be followed up, customers with
                  `res.partner:ai_skills_no_reminders`, and anyone reminded within the days set in Settings.
                - They write in the customer's language, to the invoice address if there is one, and attach the invoices.
                - They choose the level. It rises by one with each reminder of the same invoices, once they are late enough.

                ## Outcomes

                - `reminded`: the email is queued, and kept under Customers, Payment Reminders.
                - `needs_human`: pass on the reason, such as a missing address or a payment that may be theirs.
                - `skipped`: nothing is overdue, the customer is excluded, or was reminded recently.

                ## Never

                - Calculate, round or convert an amount. Quote the tools' figures.
                - Invent an address, interest, a fee, a deadline or a threat.
                - Write to a customer with another tool, or change a contact or an invoice to get a reminder through.
                - Say that it was sent while the approval waits.
            </field>
            <field name="input_ids" eval="[Command.create({'name': 'partner_id', 'type': 'record', 'model': 'res.partner', 'required': True, 'description': 'The customer.'})]"/>
            <field name="step_ids" eval="[
                Command.create({'sequence': 1, 'name': 'draft', 'tool': 'draft_payment_reminder', 'arguments': '{&quot;partner_id&quot;: {{ inputs.partner_id }}}', 'stop_if': 'draft.outcome'}),
                Command.create({'sequence': 2, 'name': 'send', 'tool': 'send_payment_reminder', 'arguments': '{&quot;partner_id&quot;: {{ inputs.partner_id }}}'}),
            ]"/>
        </record>

        <record id="template_reminder_first" model="mail.template">
            <field name="name">Payment Reminder: First</field>
            <field name="description">Sent to an overdue customer after approval. The list of invoices takes the place of [INVOICES].</field>
            <field name="model_id" ref="model_ai_payment_reminder"/>
            <field name="subject">Payment reminder from {{ object.company_id.name }}</field>
            <field name="body_html" type="html">
<div>
    <p>Dear <t t-out="object.partner_id.name">Customer</t>,</p>
    <p>Our records show that the invoices below are past their due date.</p>
    <p>[INVOICES]</p>
    <p>Please pay the amount due and quote the invoice numbers. If you have paid in the last few days, please disregard this message.</p>
    <p>Kind regards,<br/><t t-out="object.company_id.name">Company</t></p>
</div>
            </field>
        </record>
        <record id="reminder_level_first" model="ai.reminder.level">
            <field name="name">First Reminder</field>
            <field name="days_overdue">1</field>
            <field name="template_id" ref="template_reminder_first"/>
        </record>

        <record id="template_reminder_second" model="mail.template">
            <field name="name">Payment Reminder: Second</field>
            <field name="description">Sent to an overdue customer after approval. The list of invoices takes the place of [INVOICES].</field>
            <field name="model_id" ref="model_ai_payment_reminder"/>
            <field name="subject">Second payment reminder from {{ object.company_id.name }}</field>
            <field name="body_html" type="html">
<div>
    <p>Dear <t t-out="object.partner_id.name">Customer</t>,</p>
    <p>We reminded you earlier, but the invoices below are still unpaid.</p>
    <p>[INVOICES]</p>
    <p>Please pay the amount due now and quote the invoice numbers. If something is wrong with an invoice, reply to this message and tell us.</p>
    <p>Kind regards,<br/><t t-out="object.company_id.name">Company</t></p>
</div>
            </field>
        </record>
        <record id="reminder_level_second" model="ai.reminder.level">
            <field name="name">Second Reminder</field>
            <field name="days_overdue">15</field>
            <field name="template_id" ref="template_reminder_second"/>
        </record>

        <record id="template_reminder_final" model="mail.template">
            <field name="name">Payment Reminder: Final</field>
            <field name="description">Sent to an overdue customer after approval. The list of invoices takes the place of [INVOICES].</field>
            <field name="model_id" ref="model_ai_payment_reminder"/>
            <field name="subject">Final payment reminder from {{ object.company_id.name }}</field>
            <field name="body_html" type="html">
<div>
    <p>Dear <t t-out="object.partner_id.name">Customer</t>,</p>
    <p>Despite our reminders, the invoices below are still unpaid.</p>
    <p>[INVOICES]</p>
    <p>This is our final reminder. Please pay the amount due without further delay, or contact us today so that we can agree on a solution.</p>
    <p>Kind regards,<br/><t t-out="object.company_id.name">Company</t></p>
</div>
            </field>
        </record>
        <record id="reminder_level_final" model="ai.reminder.level">
            <field name="name">Final Reminder</field>
            <field name="days_overdue">30</field>
            <field name="template_id" ref="template_reminder_final"/>
        </record>
    </data>

    <function model="mail.template" name="_ai_skills_translate_reminders"/>

    <template id="reminder_tables">
        <table t-foreach="tables" t-as="table" style="border-collapse: collapse; margin: 16px 0;">
            <tr>
                <th t-foreach="table.columns" t-as="cell" t-out="cell" t-attf-style="padding: 4px 12px; border-bottom: 1px solid #999; text-align: {{ 'right' if cell_last else 'left' }};"/>
            </tr>
            <tr t-foreach="table.rows" t-as="row">
                <td t-foreach="row" t-as="cell" t-out="cell" t-attf-style="padding: 4px 12px; text-align: {{ 'right' if cell_last else 'left' }};"/>
            </tr>
            <tr t-foreach="table.totals" t-as="total">
                <th colspan="3" t-out="total[0]" style="padding: 4px 12px; border-top: 1px solid #999; text-align: left;"/>
                <th t-out="total[1]" style="padding: 4px 12px; border-top: 1px solid #999; text-align: right;"/>
            </tr>
        </table>
    </template>
</odoo>
