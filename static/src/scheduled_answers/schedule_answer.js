import { Component } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";
import { useService } from "@web/core/utils/hooks";
import { answerButtonProps } from "../chat/answer_buttons";

/** Opens the form of a scheduled answer, with this turn's question filled in. */
class ScheduleAnswer extends Component {
    static template = "ai_skills.ScheduleAnswer";
    static props = answerButtonProps;

    setup() {
        this.chat = useService("ai_skills.chat");
        this.action = useService("action");
    }

    get isPlainQuestion() {
        const { turn } = this.props;
        return turn.answer && turn.text && !turn.picked && !turn.files.length && !turn.has_effects;
    }

    schedule() {
        return this.action.doAction({
            type: "ir.actions.act_window",
            name: _t("Ask on a Schedule"),
            res_model: "ai.scheduled.answer",
            views: [[false, "form"]],
            target: "new",
            context: {
                default_question: this.props.turn.text,
                default_assistant_id: this.chat.assistant.id,
                dialog_size: "medium",
            },
        });
    }
}

registry.category("ai_skills.answer_buttons").add("schedule", ScheduleAnswer, { sequence: 30 });
