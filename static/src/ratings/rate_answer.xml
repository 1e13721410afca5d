<templates xml:space="preserve">
    <t t-name="ai_skills.RateAnswer">
        <t t-if="props.turn.state !== 'stopped'">
            <button class="o_ai_skills_rate_good o_ai_skills_tool" title="Good Answer" aria-label="Good Answer" t-att-aria-pressed="value === 'good' ? 'true' : 'false'" t-on-click="() => this.rate('good')"><i class="fa" t-att-class="value === 'good' ? 'fa-thumbs-up text-success' : 'fa-thumbs-o-up'"/></button>
            <button class="o_ai_skills_rate_bad o_ai_skills_tool" title="Bad Answer" aria-label="Bad Answer" t-att-aria-pressed="value === 'bad' ? 'true' : 'false'" t-on-click="() => this.rate('bad')"><i class="fa" t-att-class="value === 'bad' ? 'fa-thumbs-down text-danger' : 'fa-thumbs-o-down'"/></button>
            <button t-if="value" class="o_ai_skills_rate_comment o_ai_skills_tool" t-on-click="comment">Say why</button>
        </t>
    </t>
</templates>
