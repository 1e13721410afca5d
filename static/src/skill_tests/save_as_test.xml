<templates xml:space="preserve">
    <t t-name="ai_skills.SaveAsTest">
        <button t-if="isAdministrator" class="o_ai_skills_save_as_test o_ai_skills_tool" title="Save as Test" aria-label="Save as Test" t-on-click="open"><i class="fa fa-flask"/></button>
    </t>
</templates>
