<odoo noupdate="1">
    <record id="skill_match_orders" model="ai.skill">
        <field name="name">Match a bill to its purchase orders</field>
        <field name="code">match_bill_to_orders</field>
        <field name="skill_type">plan</field>
        <field name="state">published</field>
        <field name="sequence">3</field>
        <field name="description">Checks a bill that has lines against its purchase orders and receipts, and links them.</field>
        <field name="trigger_keywords">three-way match, 3-way match, match this bill to, check this bill against the order, link this bill to, vesd össze a rendeléssel, párosítsd a rendeléssel</field>
        <field name="body">
            # Matching a vendor bill to its purchase orders

            This is for vendor bills and refunds that have lines. A draft without lines is matched as it is filled, so
            use the skill `vendor_bill_from_documents` for it.

            ## What to do

            1. Use this skill with the input `move_id`, once for each bill.
            2. Report the outcome, and for each line what was ordered, received and billed, with both prices.

            It links a draft's lines to the vendor's order lines, and keeps the bill's amounts. A posted bill is only
            compared.

            ## Outcomes

            - `matched`: the bill agrees with its orders and receipts.
            - `needs_human`: pass on the reason. The person can choose another order line on the review screen.
            - `skipped`: no order has its lines.

            ## Never

            - Post the bill, or change a price or a quantity to make it fit.
            - Change an order, or record a receipt.
        </field>
        <field name="input_ids" eval="[Command.create({'name': 'move_id', 'type': 'record', 'model': 'account.move', 'required': True})]"/>
        <field name="step_ids" eval="[
            Command.create({'sequence': 1, 'name': 'compare', 'tool': 'compare_bill_with_orders', 'arguments': '{&quot;move_id&quot;: {{ inputs.move_id }}}', 'stop_if': 'compare.outcome'}),
            Command.create({'sequence': 2, 'name': 'link', 'tool': 'link_bill_to_orders', 'arguments': '{&quot;move_id&quot;: {{ inputs.move_id }}}'}),
        ]"/>
    </record>
</odoo>
