<templates>
    <t t-name="ai_skills.OrderPanel">
        <table class="o_ai_skills_orders table table-sm table-borderless mb-3" style="table-layout: fixed">
            <thead>
                <tr class="text-end align-bottom small">
                    <th>Ordered</th>
                    <th>Received</th>
                    <th>Billed Before</th>
                    <th>This Bill</th>
                    <th>Order Price</th>
                    <th>Bill Price</th>
                </tr>
            </thead>
            <tbody t-foreach="props.data.rows" t-as="row" t-key="row.key" class="border-top" t-att-class="{ 'table-warning': row.is_warned }">
                <tr>
                    <td colspan="6">
                        <div class="text-break" t-esc="row.label"/>
                        <div class="d-flex align-items-center gap-2">
                            <select class="o_input text-truncate" aria-label="Order line" t-on-focus="() => this.state.open = row.key" t-on-change="(event) => this.link(row, event.target.value)">
                                <option value="0" t-att-selected="!row.order_line">No order</option>
                                <option t-foreach="choices(row)" t-as="choice" t-key="choice.id" t-att-value="choice.id" t-att-selected="choice.id === row.order_line" t-esc="choice.label"/>
                            </select>
                            <a t-if="row.order_id" t-attf-href="/odoo/purchase.order/{{ row.order_id }}" target="_blank" class="fa fa-external-link" title="Open the order" aria-label="Open the order"/>
                            <button t-if="row.is_open" name="confirm_link" class="btn btn-sm btn-secondary text-nowrap" t-on-click="() => this.link(row, row.order_line)">It Is Right</button>
                        </div>
                    </td>
                </tr>
                <tr t-if="row.order_line" class="text-end" t-att-title="row.unit">
                    <td t-foreach="['ordered', 'received', 'billed_before', 'quantity', 'order_price', 'price']" t-as="name" t-key="name" t-att-name="name" t-esc="row[name]"/>
                </tr>
            </tbody>
        </table>
    </t>
</templates>
