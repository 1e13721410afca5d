import { Component, useState } from "@odoo/owl";
import { registry } from "@web/core/registry";
import { useService } from "@web/core/utils/hooks";
import { standardFieldProps } from "@web/views/fields/standard_field_props";

const FIRST_ROWS = 8;

/** Shows the sections of the month's close or of a statement. The server says what each row opens and offers. */
export class Findings extends Component {
    static template = "ai_skills.Findings";
    static props = standardFieldProps;

    setup() {
        this.action = useService("action");
        this.orm = useService("orm");
        this.state = useState({ unfolded: {}, isBusy: false });
    }

    get sections() {
        return this.props.record.data[this.props.name] || [];
    }

    rowsOf(section) {
        return this.state.unfolded[section.name] ? section.rows : section.rows.slice(0, FIRST_ROWS);
    }

    /** Saves first, so that the way back leads to the same month. */
    async open(action) {
        if (action && (await this.props.record.save({ reload: this.props.record.isNew }))) {
            await this.action.doAction(action);
        }
    }

    async press(button) {
        const record = this.props.record;
        this.state.isBusy = true;
        try {
            if (await record.save()) {
                const ids = [button.record_id || record.resId];
                const action = await this.orm.call(button.model || record.resModel, button.method, [ids, ...button.args]);
                if (action?.type !== "ir.actions.act_window") {
                    await record.load();
                }
                if (action) {
                    await this.action.doAction(action);
                }
            }
        } finally {
            this.state.isBusy = false;
        }
    }
}

registry.category("fields").add("ai_skills_findings", { component: Findings, supportedTypes: ["json"] });
