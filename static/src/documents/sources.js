import { Component } from "@odoo/owl";
import { registry } from "@web/core/registry";

/** Under an answer: the pages of company documents that its searches found. */
class Sources extends Component {
    static template = "ai_skills.Sources";
    static props = { data: Array, reload: Function };
}

registry.category("ai_skills.run_extras").add("sources", Sources);
