import { Component, useState } from "@odoo/owl";
import { registry } from "@web/core/registry";

const MAX_OPTIONS = 2000;

/** Each line of the bill beside its order line, on the review screen. */
export class OrderPanel extends Component {
    static template = "ai_skills.OrderPanel";
    static props = { data: Object, answer: Function };

    setup() {
        // A long bill against many orders would need too many options, so only the row in use has them all.
        this.state = useState({ open: null });
    }

    /** Lines for the row's own product come first. */
    choices(row) {
        const { choices, rows } = this.props.data;
        const isOwn = (choice) => choice.id === row.order_line || choice.product === row.product;
        const hasAll = rows.length * choices.length < MAX_OPTIONS || this.state.open === row.key;
        return [...choices.filter(isOwn), ...choices.filter((choice) => hasAll && !isOwn(choice))];
    }

    link(row, orderLineId) {
        return this.props.answer((links) => ({ ...links, [row.key]: Number(orderLineId) }));
    }
}

registry.category("ai_skills_review_panels").add("orders", OrderPanel);
