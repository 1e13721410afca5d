import { Component, markup, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";
import { humanSize } from "@web/core/utils/binary";
import { useService } from "@web/core/utils/hooks";
import { standardFieldProps } from "@web/views/fields/standard_field_props";

const COLOURS = { pending: "warning", installed: "success", rejected: "danger" };
const CHANGES = {
    added: { label: _t("Added"), colour: "success" },
    replaced: { label: _t("Replaced"), colour: "warning" },
    removed: { label: _t("Removed"), colour: "danger" },
};

class ProposalPart extends Component {
    static template = "ai_skills.ProposalPart";
    static props = { part: Object, isChange: Boolean };

    setup() {
        this.orm = useService("orm");
        this.state = useState({ isOpen: false, content: null });
    }

    get change() {
        return this.props.isChange && CHANGES[this.props.part.change];
    }

    get size() {
        return humanSize(this.props.part.size);
    }

    async toggle() {
        this.state.isOpen = !this.state.isOpen;
        if (!this.state.content) {
            const [part] = await this.orm.read("ai.skill.proposal.part", [this.props.part.id], ["text", "difference"]);
            this.state.content = { text: part.text, difference: part.difference && markup(part.difference) };
        }
    }
}

class ProposalCard extends Component {
    static template = "ai_skills.ProposalCard";
    static components = { ProposalPart };
    static props = { card: Object, reload: Function };

    setup() {
        this.orm = useService("orm");
        this.action = useService("action");
        this.state = useState({ isBusy: false });
    }

    get colour() {
        return COLOURS[this.props.card.state] || "secondary";
    }

    async decide(method) {
        this.state.isBusy = true;
        try {
            await this.orm.call("ai.skill.proposal", method, [[this.props.card.id]]);
        } finally {
            await this.props.reload();
            this.state.isBusy = false;
        }
    }

    openSkill() {
        const skill = { res_model: "ai.skill", res_id: this.props.card.skill_id };
        this.action.doAction({ type: "ir.actions.act_window", views: [[false, "form"]], ...skill });
    }
}

class ProposalCards extends Component {
    static template = "ai_skills.ProposalCards";
    static components = { ProposalCard };
    static props = { data: Array, reload: Function };
}

class ProposalField extends Component {
    static template = "ai_skills.ProposalField";
    static components = { ProposalCard };
    static props = standardFieldProps;
}

registry.category("ai_skills.run_extras").add("proposals", ProposalCards);
registry.category("fields").add("ai_skills_proposal", { component: ProposalField, supportedTypes: ["json"] });
