/** The row of buttons under a finished answer. Each entry of the registry is a component with the props below. */
import { Component, useState, xml } from "@odoo/owl";
import { browser } from "@web/core/browser/browser";
import { registry } from "@web/core/registry";

export const answerButtonProps = { turn: Object, reload: Function };
const buttons = registry.category("ai_skills.answer_buttons");

export class AnswerButtons extends Component {
    static template = xml`
        <t t-foreach="entries" t-as="entry" t-key="entry[0]">
            <t t-component="entry[1]" turn="props.turn" reload="props.reload"/>
        </t>`;
    static props = answerButtonProps;

    get entries() {
        return buttons.getEntries();
    }
}

class CopyAnswer extends Component {
    static template = "ai_skills.CopyAnswer";
    static props = answerButtonProps;

    setup() {
        this.state = useState({ isCopied: false });
    }

    get canCopy() {
        return browser.navigator.clipboard && this.props.turn.answer;
    }

    async copy() {
        await browser.navigator.clipboard.writeText(this.props.turn.answer);
        this.state.isCopied = true;
        browser.setTimeout(() => (this.state.isCopied = false), 1500);
    }
}

buttons.add("copy", CopyAnswer, { sequence: 10 });
