<templates xml:space="preserve">
    <t t-name="ai_skills.ScheduleAnswer">
        <button t-if="isPlainQuestion" class="o_ai_skills_schedule o_ai_skills_tool" title="Ask on a Schedule" aria-label="Ask on a Schedule" t-on-click="schedule"><i class="fa fa-clock-o"/></button>
    </t>
</templates>
