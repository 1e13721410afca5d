<templates xml:space="preserve">
    <t t-name="ai_skills.ProposalCards">
        <ProposalCard t-foreach="props.data" t-as="card" t-key="card.id" card="card" reload="props.reload"/>
    </t>

    <t t-name="ai_skills.ProposalField">
        <ProposalCard card="props.record.data[props.name]" reload="() => this.props.record.model.load()"/>
    </t>

    <t t-name="ai_skills.ProposalCard">
        <t t-set="card" t-value="props.card"/>
        <section class="o_ai_skills_proposal d-flex flex-column gap-2 border rounded bg-view p-3 my-2" t-att-class="{'border-warning': card.state === 'pending'}" t-att-data-state="card.state" aria-label="Proposed skill">
            <div>
                <div class="d-flex align-items-start justify-content-between gap-2">
                    <strong class="text-break" t-esc="card.name"/>
                    <span t-attf-class="badge rounded-pill text-bg-{{colour}}" t-esc="card.state_label"/>
                </div>
                <div class="small text-muted text-break">
                    <t t-if="card.is_change">Changed skill</t><t t-else="">New skill</t> · <t t-esc="card.type"/> · <t t-esc="card.code"/>
                </div>
            </div>
            <div class="text-break" t-esc="card.description"/>
            <div class="border-top">
                <ProposalPart t-foreach="card.parts" t-as="part" t-key="part.id" part="part" isChange="card.is_change"/>
            </div>
            <t t-if="card.state === 'pending'">
                <div t-if="card.obstacle" class="alert alert-warning m-0 px-3 py-2" role="status" t-esc="card.obstacle"/>
                <div t-elif="!card.can_decide" class="small">Waiting for an AI Administrator</div>
                <div t-else="" class="small text-muted">
                    A model wrote this. Read it first: installing publishes it for all AI users.
                    <strong t-if="card.is_always_on">This skill is always on.</strong>
                </div>
                <div t-if="card.can_decide" class="d-flex flex-wrap gap-2">
                    <button t-if="!card.obstacle" class="btn btn-primary btn-sm" name="install" t-att-disabled="state.isBusy" t-on-click="() => this.decide('action_install')">Install</button>
                    <button class="btn btn-secondary btn-sm" name="reject" t-att-disabled="state.isBusy" t-on-click="() => this.decide('action_reject')">Reject</button>
                </div>
            </t>
            <div t-elif="card.state === 'installed'" class="d-flex justify-content-between gap-2 small text-muted">
                <span>Version <t t-esc="card.version"/> · <t t-esc="card.decider"/></span>
                <a t-if="card.skill_id" href="#" t-on-click.prevent="openSkill">Open skill</a>
            </div>
            <div t-elif="card.decider" class="small text-muted">Rejected by <t t-esc="card.decider"/></div>
        </section>
    </t>

    <t t-name="ai_skills.ProposalPart">
        <div class="o_ai_skills_part border-bottom" t-att-data-change="props.part.change">
            <button class="btn btn-link d-flex align-items-baseline gap-2 w-100 px-0 py-1 fw-normal text-reset text-start" t-att-aria-expanded="state.isOpen ? 'true' : 'false'" t-on-click="toggle">
                <i class="fa fa-fw text-muted" t-att-class="state.isOpen ? 'fa-angle-down' : 'fa-angle-right'" aria-hidden="true"/>
                <span class="me-auto text-break" t-att-class="{'font-monospace small': props.part.is_file}" t-esc="props.part.name"/>
                <span t-if="props.part.is_file" class="small text-muted text-nowrap" t-esc="size"/>
                <span t-if="change" t-attf-class="badge rounded-pill text-bg-{{change.colour}}" t-esc="change.label"/>
            </button>
            <t t-if="state.isOpen and state.content">
                <t t-if="state.content.difference">
                    <div class="font-monospace small text-break border rounded p-2 mb-1" t-out="state.content.difference"/>
                    <div class="small text-muted mb-1">The whole new text:</div>
                </t>
                <pre t-if="state.content.text" class="o_ai_skills_script border rounded p-2 mb-2" t-esc="state.content.text"/>
                <a t-elif="props.part.size" class="d-block small mb-2" t-attf-href="/web/content/ai.skill.proposal.part/{{props.part.id}}/data?download=true" download="">This is not text. Download it</a>
            </t>
        </div>
    </t>
</templates>
