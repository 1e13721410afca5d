import { Component } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";
import { useService } from "@web/core/utils/hooks";
import { answerButtonProps } from "../chat/answer_buttons";

/** Thumbs up and down. Pressing the chosen one again takes the rating back. */
class RateAnswer extends Component {
    static template = "ai_skills.RateAnswer";
    static props = answerButtonProps;

    setup() {
        this.chat = useService("ai_skills.chat");
        this.action = useService("action");
    }

    get value() {
        return this.props.turn.extras.rating?.value;
    }

    async rate(value) {
        const rating = value !== this.value && value;
        await this.chat.call("rate_turn", [[this.chat.conversation.id], this.props.turn.id], { rating });
        await this.props.reload();
    }

    comment() {
        return this.action.doAction({
            type: "ir.actions.act_window",
            name: _t("Tell the AI Administrators"),
            res_model: "ai.rating",
            res_id: this.props.turn.extras.rating.id,
            views: [[false, "form"]],
            target: "new",
            context: { form_view_ref: "ai_skills.rating_comment_form", dialog_size: "medium" },
        });
    }
}

registry.category("ai_skills.answer_buttons").add("rating", RateAnswer, { sequence: 40 });
