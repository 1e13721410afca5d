import { Component, onWillStart, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";
import { useService } from "@web/core/utils/hooks";
import { formatFloat } from "@web/core/utils/numbers";
import { Layout } from "@web/search/layout";
import { standardActionServiceProps } from "@web/webclient/actions/action_service";

import { COUNTS } from "./task_progress";

export class Overview extends Component {
    static template = "ai_skills.Overview";
    static components = { Layout };
    static props = standardActionServiceProps;

    setup() {
        this.action = useService("action");
        this.orm = useService("orm");
        this.counts = COUNTS;
        this.data = useState({});
        onWillStart(() => this.load());
    }

    async load() {
        Object.assign(this.data, await this.orm.call("ai.task", "get_overview"));
        this.mostItems = Math.max(...this.data.days.map((day) => day.untouched + day.others));
        this.mostCost = Math.max(...this.data.days.map((day) => day.cost));
    }

    get shareInWords() {
        const counts = { count: this.sum("untouched"), total: this.items };
        return _t("%(count)s of %(total)s work items needed nobody in the last 30 days.", counts);
    }

    sum(name) {
        return this.data.days.reduce((total, day) => total + day[name], 0);
    }

    get items() {
        return this.sum("untouched") + this.sum("others");
    }

    get share() {
        // Rounded down, so that 100% means all.
        return this.items ? `${Math.floor((100 * this.sum("untouched")) / this.items)}%` : "–";
    }

    money(cost) {
        return `${formatFloat(cost, { digits: [16, cost && cost < 1 ? 4 : 2] })} USD`;
    }

    height(value, most) {
        return `height: ${most ? (100 * value) / most : 0}%`;
    }

    itemsOn(day) {
        return _t("%(label)s: %(untouched)s untouched, %(others)s needed a person", day);
    }

    open(name, res_model, domain) {
        const views = [
            [false, "list"],
            [false, "form"],
        ];
        this.action.doAction({ type: "ir.actions.act_window", name, res_model, domain, views });
    }

    openWaiting(person, kind) {
        if (kind === "approvals") {
            this.open(_t("Approvals"), "ai.approval", [
                ["state", "=", "pending"],
                ["approver_ids", "=", person.id],
            ]);
        } else {
            this.open(_t("Work Items"), "ai.work.item", [
                ["state", "=", kind],
                ["supervisor_id", "=", person.id],
            ]);
        }
    }

    openTask(task) {
        const views = [[false, "form"]];
        this.action.doAction({ type: "ir.actions.act_window", res_model: "ai.task", res_id: task.id, views });
    }

    async openItems(task, count) {
        await this.action.doAction(await this.orm.call("ai.task", "action_open_items", [[task.id], count.states]));
    }

    async resume(task) {
        await this.orm.call("ai.task", "action_resume", [[task.id]]);
        await this.load();
    }
}

registry.category("actions").add("ai_skills.overview", Overview);
