<templates xml:space="preserve">
    <t t-name="ai_skills.PostAnswer">
        <t t-if="props.turn.answer">
            <button class="o_ai_skills_log_note o_ai_skills_tool" title="Log as Note" aria-label="Log as Note" t-on-click="() => this.compose('note')"><i class="fa fa-sticky-note-o"/></button>
            <button class="o_ai_skills_send_message o_ai_skills_tool" title="Send as Message" aria-label="Send as Message" t-on-click="() => this.compose('email')"><i class="fa fa-envelope-o"/></button>
        </t>
    </t>
</templates>
