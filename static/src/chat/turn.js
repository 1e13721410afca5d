import { Component, useState } from "@odoo/owl";
import { registry } from "@web/core/registry";
import { useService } from "@web/core/utils/hooks";
import { AnswerButtons } from "./answer_buttons";
import { FileChip } from "./file_chip";
import { RunExtras } from "./run_extras";

const STEP_ICONS = {
    running: "fa-circle-o-notch fa-spin text-primary",
    waiting: "fa-hourglass-half text-warning",
    ok: "fa-check text-success",
    error: "fa-exclamation-triangle text-warning",
    refused: "fa-ban text-danger",
    stopped: "fa-stop text-muted",
};

/** One message of the person, and all that the assistant did about it. */
export class Turn extends Component {
    static template = "ai_skills.Turn";
    static components = { AnswerButtons, FileChip, RunExtras };
    static props = { turn: Object, isLast: Boolean };
    stepIcons = STEP_ICONS;

    setup() {
        this.chat = useState(useService("ai_skills.chat"));
        this.state = useState({ unfolded: {} });
        this.reload = () => this.chat.refresh(this.props.turn.id);
    }

    get liveBlocks() {
        const { id, state, answers } = this.props.turn;
        const live = this.chat.live[id];
        return live?.call > answers && !["done", "failed"].includes(state) ? live.blocks : [];
    }

    get isThinking() {
        const { state, parts } = this.props.turn;
        const showsWork = this.liveBlocks.length || parts.some((part) => part.state === "running");
        return ["queued", "running"].includes(state) && !showsWork;
    }

    cardComponent({ type }) {
        return registry.category("ai_skills.chat_cards").get(type);
    }

    isUnfolded(step) {
        return this.state.unfolded[step.key] ?? step.state === "running";
    }

    onAnswerClick(event) {
        const link = event.target.closest("a[data-model]");
        if (link && !event.ctrlKey && !event.metaKey) {
            event.preventDefault();
            event.stopPropagation();
            this.chat.openRecord(link.dataset.model, Number(link.dataset.id));
        }
    }
}
