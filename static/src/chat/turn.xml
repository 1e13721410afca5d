<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">
    <t t-name="ai_skills.FileChip">
        <span class="o_ai_skills_file o_ai_skills_chip" t-att-title="props.file.name">
            <i class="fa" t-att-class="icon" aria-hidden="true"/>
            <a t-if="props.file.id" class="text-truncate text-reset" t-attf-href="/web/content/{{ props.file.id }}" target="_blank" t-esc="props.file.name"/>
            <span t-else="" class="text-truncate" t-esc="props.file.name"/>
            <button t-if="props.onRemove" class="o_ai_skills_chip_close oi oi-close" aria-label="Remove file" t-on-click="props.onRemove"/>
        </span>
    </t>

    <t t-name="ai_skills.Turn">
        <t t-set="turn" t-value="props.turn"/>
        <article class="o_ai_skills_turn d-flex flex-column gap-3" t-att-data-state="turn.state">
            <div class="d-flex flex-column align-items-end gap-1 ps-4">
                <div t-if="turn.files.length" class="d-flex flex-wrap justify-content-end gap-1 mw-100">
                    <FileChip t-foreach="turn.files" t-as="file" t-key="file.id" file="file"/>
                </div>
                <div t-if="turn.text or turn.picked" class="o_ai_skills_question"><span t-if="turn.picked" class="d-block fw-bold text-primary"><i class="fa fa-bolt me-1" aria-hidden="true"/><t t-esc="turn.picked"/></span><t t-esc="turn.text"/></div>
            </div>
            <div class="o_ai_skills_answer d-flex flex-column gap-2" t-att-aria-busy="turn.is_open ? 'true' : 'false'" t-on-click="onAnswerClick">
                <t t-foreach="turn.parts" t-as="part" t-key="part.key">
                    <div t-if="part.html" class="o_ai_skills_markdown" t-out="part.html"/>
                    <div t-else="">
                        <t t-call="ai_skills.Step"><t t-set="step" t-value="part"/></t>
                        <div t-if="part.steps.length and isUnfolded(part)" class="o_ai_skills_substeps">
                            <t t-foreach="part.steps" t-as="step" t-key="step.key"><t t-call="ai_skills.Step"/></t>
                        </div>
                    </div>
                </t>
                <div t-if="liveBlocks.length" class="o_ai_skills_markdown o_ai_skills_live">
                    <t t-foreach="liveBlocks" t-as="block" t-key="block_index" t-out="block"/>
                </div>
                <t t-foreach="turn.cards" t-as="card" t-key="card_index"><t t-component="cardComponent(card)" card="card"/></t>
                <div t-if="isThinking" class="o_ai_skills_thinking" role="status" aria-label="Thinking"><i/><i/><i/></div>
                <div t-if="turn.delay" class="o_ai_skills_delay alert alert-warning m-0 px-3 py-2" role="status" t-esc="turn.delay"/>
                <div t-if="turn.failure" class="o_ai_skills_failure alert alert-warning m-0 px-3 py-2 text-break" role="alert" t-esc="turn.failure"/>
                <div t-if="turn.state === 'stopped'" class="o_ai_skills_stopped text-muted small"><i class="fa fa-stop-circle-o me-1" aria-hidden="true"/>Stopped</div>
                <div t-if="turn.suggested and props.isLast">
                    <button class="o_ai_skills_run_suggested btn btn-primary" t-att-disabled="chat.isBusy" t-on-click="() => chat.retry(turn.suggested.code)"><i class="fa fa-play me-2" aria-hidden="true"/><t t-esc="turn.suggested.name"/></button>
                </div>
                <RunExtras extras="turn.extras" reload="reload"/>
                <div t-if="turn.skills.length or !turn.is_open" class="d-flex flex-wrap align-items-center gap-1">
                    <span t-foreach="turn.skills" t-as="skill" t-key="skill.code" class="o_ai_skills_badge text-truncate" title="Skill used"><i class="fa fa-bolt me-1" aria-hidden="true"/><t t-esc="skill.name"/></span>
                    <t t-if="!turn.is_open">
                        <AnswerButtons turn="turn" reload="reload"/>
                        <button t-if="props.isLast and turn.can_retry" class="o_ai_skills_retry o_ai_skills_tool" title="Retry" aria-label="Retry" t-att-disabled="chat.isBusy" t-on-click="() => chat.retry()"><i class="fa fa-refresh"/><span t-if="turn.state !== 'done'" class="ms-1">Retry</span></button>
                    </t>
                </div>
            </div>
        </article>
    </t>

    <t t-name="ai_skills.CopyAnswer">
        <button t-if="canCopy" class="o_ai_skills_copy o_ai_skills_tool" title="Copy" aria-label="Copy" t-on-click="copy"><i class="fa" t-att-class="state.isCopied ? 'fa-check text-success' : 'fa-clone'"/></button>
    </t>

    <t t-name="ai_skills.Step">
        <div class="o_ai_skills_step d-flex align-items-baseline gap-2 text-muted" t-att-data-state="step.state">
            <i class="fa fa-fw flex-shrink-0" t-att-class="stepIcons[step.state]" aria-hidden="true"/>
            <div class="o_ai_skills_shrink">
                <div class="d-flex align-items-baseline gap-1">
                    <span class="text-truncate"><t t-esc="step.label"/><span t-if="step.subject" class="opacity-75"> · <t t-esc="step.subject"/></span></span>
                    <button t-if="step.steps.length" class="o_ai_skills_tool py-0" aria-label="Show its steps" t-att-aria-expanded="isUnfolded(step) ? 'true' : 'false'" t-on-click="() => state.unfolded[step.key] = !this.isUnfolded(step)"><i class="fa" t-att-class="isUnfolded(step) ? 'fa-angle-down' : 'fa-angle-right'"/></button>
                </div>
                <div t-if="step.message" class="text-break" t-esc="step.message"/>
            </div>
        </div>
    </t>
</templates>
