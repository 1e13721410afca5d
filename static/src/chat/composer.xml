<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">
    <t t-name="ai_skills.Composer">
        <t t-set="draft" t-value="chat.draft"/>
        <t t-set="skills" t-value="choices"/>
        <div class="o_ai_skills_composer position-relative">
            <div t-if="skills.length" id="o_ai_skills_picker" class="o_ai_skills_picker shadow" role="listbox" aria-label="Skills" t-ref="picker">
                <div t-foreach="skills" t-as="skill" t-key="skill.code" t-attf-id="o_ai_skills_choice_{{ skill_index }}" class="o_ai_skills_choice cursor-pointer" role="option" t-att-class="{ active: skill_index === state.choice }" t-att-aria-selected="skill_index === state.choice ? 'true' : 'false'" t-on-click="() => this.pick(skill)">
                    <div class="text-truncate fw-bold"><i class="fa fa-bolt text-primary me-2" aria-hidden="true"/><t t-esc="skill.name"/></div>
                    <div class="text-truncate text-muted small" t-esc="skill.description"/>
                </div>
            </div>
            <div t-if="draft.skill or draft.files.length" class="o_ai_skills_attached d-flex flex-wrap gap-1 px-2 pt-2">
                <span t-if="draft.skill" class="o_ai_skills_picked o_ai_skills_chip text-primary fw-bold">
                    <i class="fa fa-bolt" aria-hidden="true"/><span class="text-truncate" t-esc="draft.skill.name"/>
                    <button class="o_ai_skills_chip_close oi oi-close" aria-label="Remove skill" t-on-click="() => draft.skill = null"/>
                </span>
                <FileChip t-foreach="draft.files" t-as="file" t-key="file.key" file="file" onRemove="() => chat.removeFile(file)"/>
            </div>
            <textarea class="o_ai_skills_input" rows="1" t-ref="input" aria-label="Message" t-att-placeholder="placeholder" t-att-aria-controls="skills.length ? 'o_ai_skills_picker' : false" t-att-aria-activedescendant="skills.length ? 'o_ai_skills_choice_' + state.choice : false" t-on-focus="() => chat.lookForModel()" t-on-input="onInput" t-on-keydown="onKeydown" t-on-paste="onPaste"/>
            <div class="d-flex align-items-center gap-1 px-2 pb-2">
                <input type="file" class="o_ai_skills_file_input d-none" multiple="multiple" t-ref="fileInput" t-on-change="onFilesChosen"/>
                <button class="o_ai_skills_tool fs-4" title="Attach files" aria-label="Attach files" t-on-click="() => fileInput.el.click()"><i class="fa fa-paperclip"/></button>
                <button t-if="claim" class="o_ai_skills_claim btn btn-sm btn-outline-primary rounded-pill px-3 text-nowrap" t-att-disabled="!canSend" t-on-click="sendToClaimant" t-esc="claim.label"/>
                <span t-elif="record" class="o_ai_skills_record o_ai_skills_chip text-muted" title="The assistant knows which record you have open">
                    <i class="fa fa-eye" aria-hidden="true"/><span class="text-truncate"><t t-if="record.name" t-esc="record.name"/><t t-else="">This record</t></span>
                    <button class="o_ai_skills_chip_close oi oi-close" aria-label="Leave this record out" t-on-click="hideRecord"/>
                </span>
                <button t-if="chat.isBusy" class="o_ai_skills_stop o_ai_skills_round btn btn-primary ms-auto" title="Stop" aria-label="Stop" t-att-disabled="chat.isSending" t-on-click="stop"><i class="fa fa-stop small"/></button>
                <button t-else="" class="o_ai_skills_send o_ai_skills_round btn btn-primary ms-auto" title="Send" aria-label="Send" t-att-disabled="!canSend" t-on-click="send"><i class="fa fa-arrow-up"/></button>
            </div>
        </div>
    </t>
</templates>
