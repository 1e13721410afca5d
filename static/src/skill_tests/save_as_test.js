import { Component, onWillStart } from "@odoo/owl";
import { registry } from "@web/core/registry";
import { user } from "@web/core/user";
import { useService } from "@web/core/utils/hooks";
import { answerButtonProps } from "../chat/answer_buttons";
import { refreshScreen } from "../chat/screen";

class SaveAsTest extends Component {
    static template = "ai_skills.SaveAsTest";
    static props = answerButtonProps;

    setup() {
        this.chat = useService("ai_skills.chat");
        this.action = useService("action");
        onWillStart(async () => (this.isAdministrator = await user.hasGroup("ai_skills.group_ai_admin")));
    }

    async open() {
        const form = await this.chat.call("action_make_test", [[this.chat.conversation.id], this.props.turn.id]);
        return this.action.doAction(form, { onClose: () => refreshScreen() });
    }
}

registry.category("ai_skills.answer_buttons").add("save_as_test", SaveAsTest, { sequence: 30 });
