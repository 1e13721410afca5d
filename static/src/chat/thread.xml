<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">
    <t t-name="ai_skills.Thread">
        <div class="o_ai_skills_thread position-relative d-flex flex-column flex-grow-1" t-on-dragover="onDragOver" t-on-dragleave="onDragLeave" t-on-drop="onDrop">
            <div class="d-flex flex-column flex-grow-1 overflow-auto" t-ref="scroller" t-on-scroll="onScroll">
                <div class="o_ai_skills_column d-flex flex-column gap-4 p-3" t-att-class="{ 'my-auto': !chat.lastTurn }" role="log" t-ref="content">
                    <Turn t-foreach="chat.conversation.turns" t-as="turn" t-key="turn.id" turn="turn" isLast="turn_last"/>
                    <t t-if="!chat.lastTurn" t-call="ai_skills.Welcome"/>
                </div>
            </div>
            <div t-if="chat.assistant" class="o_ai_skills_column px-3 pb-3">
                <div t-if="!chat.assistant.has_model" class="o_ai_skills_no_model d-flex align-items-baseline gap-2 text-muted small mb-2 px-1">
                    <i class="fa fa-plug" aria-hidden="true"/>
                    <span>
                        No model is connected, so questions get no answer. Skills that follow a fixed plan work without one.
                        <button t-if="chat.offer.provider_action" class="btn btn-link btn-sm p-0 border-0 align-baseline" t-on-click="connectModel">Connect a model</button>
                        <t t-else="">An AI Administrator can connect one under AI › Configuration › Providers.</t>
                    </span>
                </div>
                <Composer/>
            </div>
            <div t-if="state.isDragging" class="o_ai_skills_dropzone d-flex flex-column align-items-center justify-content-center gap-2 text-primary fs-3 fw-bold pe-none">
                <i class="fa fa-cloud-upload fa-2x" aria-hidden="true"/>Drop files here
            </div>
        </div>
    </t>

    <t t-name="ai_skills.Welcome">
        <div class="o_ai_skills_welcome text-center">
            <div class="o_ai_skills_emblem mx-auto mb-3"><i class="fa fa-magic" aria-hidden="true"/></div>
            <t t-if="chat.assistant">
                <h2 class="mb-1">How can I help?</h2>
                <p class="o_ai_skills_hint text-muted">Ask about your records, or drop files here.</p>
                <div class="d-flex flex-column gap-2 mx-auto mt-4 text-start">
                    <button t-foreach="chat.offer.skills.slice(0, 3)" t-as="skill" t-key="skill.code" class="o_ai_skills_card text-start text-reset" t-on-click="() => this.pick(skill)">
                        <span class="d-block text-truncate fw-bold"><i class="fa fa-bolt text-primary me-2" aria-hidden="true"/><t t-esc="skill.name"/></span>
                        <span class="d-block text-truncate text-muted small" t-esc="skill.description"/>
                    </button>
                </div>
            </t>
            <p t-else="" class="text-muted">No assistant is available to you. An AI Administrator can open one to your group.</p>
        </div>
    </t>
</templates>
