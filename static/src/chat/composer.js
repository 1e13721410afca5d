import { Component, useEffect, useRef, useState } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { useService } from "@web/core/utils/hooks";
import { fuzzyLookup } from "@web/core/utils/search";
import { FileChip } from "./file_chip";
import { screen } from "./screen";

const MAX_CHOICES = 30;

export class Composer extends Component {
    static template = "ai_skills.Composer";
    static components = { FileChip };
    static props = {};

    setup() {
        this.chat = useState(useService("ai_skills.chat"));
        this.screen = useState(screen);
        this.state = useState({ choice: 0, dismissedText: null, hiddenRecord: null });
        this.input = useRef("input");
        this.fileInput = useRef("fileInput");
        this.picker = useRef("picker");
        useEffect(
            () => {
                // A phone's keyboard would cover the answer.
                if (!this.env.isSmall) {
                    this.input.el.focus();
                }
            },
            () => [this.chat.focusRequests]
        );
        useEffect(
            (text) => {
                const { el } = this.input;
                if (el.value !== text) {
                    el.value = text;
                }
                el.style.height = "auto";
                el.style.height = `${el.scrollHeight}px`;
            },
            () => [this.chat.draft.text, this.chat.draft, this.placeholder]
        );
        useEffect(
            () => void this.picker.el?.querySelector(".active")?.scrollIntoView({ block: "nearest" }),
            () => [this.state.choice]
        );
    }

    get record() {
        const { record } = this.screen;
        return record && `${record.model},${record.id}` !== this.state.hiddenRecord ? record : null;
    }

    hideRecord() {
        this.state.hiddenRecord = `${this.record.model},${this.record.id}`;
    }

    get placeholder() {
        return this.chat.lastTurn?.state === "waiting"
            ? _t("Decide above. A new message withdraws the request.")
            : _t("Ask, drop files, or type / for a skill");
    }

    /** The skills that the text after a leading slash could mean. */
    get choices() {
        const { text, skill } = this.chat.draft;
        if (skill || !/^\/.{0,60}$/.test(text) || text === this.state.dismissedText) {
            return [];
        }
        const [query, { skills }] = [text.slice(1).trim(), this.chat.offer];
        return (query ? fuzzyLookup(query, skills, ({ name, code }) => [name, code]) : skills).slice(0, MAX_CHOICES);
    }

    /** The skill that can take the attached files, and the text of its button. */
    get claim() {
        const { skill, files, text } = this.chat.draft;
        const claim = !skill && !text.trim() && files.find((file) => file.claim)?.claim;
        const claimant = claim && this.chat.offer.skills.find(({ code }) => code === claim.skill);
        return claimant && { skill: claimant, label: claim.label };
    }

    get canSend() {
        const { text, skill, files } = this.chat.draft;
        return !this.chat.isBusy && Boolean(text.trim() || skill || files.length);
    }

    pick(skill) {
        Object.assign(this.chat.draft, { skill, text: "" });
        this.input.el.focus();
    }

    /** The button is still there for the second half of a double click. */
    sendToClaimant() {
        if (this.claim) {
            this.pick(this.claim.skill);
            return this.send();
        }
    }

    /** Stop takes the place of Send, where the second half of a double click would hit it. */
    stop(event) {
        if (event.detail < 2) {
            return this.chat.stop();
        }
    }

    async send() {
        if (this.canSend) {
            this.input.el.focus();
            await this.chat.send(this.record);
        }
    }

    onInput(event) {
        // A skill may have been published since the picker was last open.
        if (event.target.value.startsWith("/") && !this.chat.draft.text.startsWith("/")) {
            this.chat.loadOffer();
        }
        this.chat.draft.text = event.target.value;
        this.state.choice = 0;
        // Sending then takes one request. It also tries again, and shows the error, if this fails.
        this.chat.saved().catch(() => {});
    }

    onKeydown(event) {
        if (event.isComposing || event.altKey) {
            return;
        }
        const handle = this.keyHandlers(event)[event.key];
        if (handle) {
            event.preventDefault();
            event.stopPropagation();
            return handle();
        }
    }

    keyHandlers(event) {
        const { choices, state, chat } = this;
        if (choices.length) {
            const pick = () => this.pick(choices[state.choice]);
            return {
                ArrowDown: () => (state.choice = (state.choice + 1) % choices.length),
                ArrowUp: () => (state.choice = (state.choice + choices.length - 1) % choices.length),
                Enter: pick,
                Tab: pick,
                Escape: () => (state.dismissedText = chat.draft.text),
            };
        }
        return {
            Enter: !event.shiftKey && (() => this.send()),
            Backspace: chat.draft.skill && !event.target.selectionEnd && (() => (chat.draft.skill = null)),
        };
    }

    onPaste(event) {
        const { files, types } = event.clipboardData;
        // Cells copied from a spreadsheet come with a picture of themselves.
        const isCopiedText = types.includes("text/plain") && types.includes("text/html");
        if (files.length && !isCopiedText) {
            event.preventDefault();
            this.chat.addFiles([...files]);
        }
    }

    onFilesChosen(event) {
        this.chat.addFiles([...event.target.files]);
        event.target.value = "";
    }
}
