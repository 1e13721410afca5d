import { Component } from "@odoo/owl";
import { registry } from "@web/core/registry";
import { useService } from "@web/core/utils/hooks";
import { answerButtonProps } from "../chat/answer_buttons";
import { screen } from "../chat/screen";

/** Log as Note and Send as Message. Both only open Odoo's composer. */
class PostAnswer extends Component {
    static template = "ai_skills.PostAnswer";
    static props = answerButtonProps;

    setup() {
        this.chat = useService("ai_skills.chat");
        this.action = useService("action");
    }

    async compose(kind) {
        const { record } = screen;
        const composer = await this.chat.call("compose_answer", [[this.chat.conversation.id], this.props.turn.id], {
            kind,
            record: record && { model: record.model, id: record.id },
        });
        if (composer.hint) {
            return this.chat.warn(composer.hint);
        }
        return this.action.doAction(composer, { onClose: () => screen.record?.refresh(screen.record.id) });
    }
}

registry.category("ai_skills.answer_buttons").add("post", PostAnswer, { sequence: 20 });
