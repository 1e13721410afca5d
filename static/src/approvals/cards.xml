<templates xml:space="preserve">
    <t t-name="ai_skills.ApprovalCards">
        <ApprovalCard t-foreach="props.data" t-as="card" t-key="card.id" card="card" reload="props.reload"/>
    </t>

    <t t-name="ai_skills.ApprovalCard">
        <t t-set="card" t-value="props.card"/>
        <section class="o_ai_skills_approval d-flex flex-column gap-2 border rounded bg-view p-3 my-2" t-att-class="{'border-warning': card.state === 'pending'}" t-att-data-state="card.state" aria-label="Approval request">
            <div>
                <div class="d-flex align-items-start justify-content-between gap-2">
                    <strong class="o_ai_skills_text" t-esc="card.title"/>
                    <span t-attf-class="badge rounded-pill flex-shrink-0 text-bg-{{colour}}" t-esc="card.state_label"/>
                </div>
                <div class="small text-muted" t-esc="card.source"/>
            </div>
            <CallDetails card="card"/>
            <div t-if="card.state === 'approved'" class="small text-muted">Approved by <t t-esc="card.decider"/></div>
            <t t-if="card.state === 'pending'">
                <div class="o_ai_skills_text small text-muted" t-esc="card.explanation"/>
                <div t-if="!card.can_decide" class="small">Waiting for <t t-esc="card.approvers.join(', ')"/></div>
                <form t-elif="state.isRejecting" class="d-flex gap-2" t-on-submit.prevent="() => this.decide('action_reject', { reason: state.reason })">
                    <input class="o_input" name="reason" maxlength="2000" placeholder="Why? (optional)" aria-label="Reason" t-model="state.reason"/>
                    <button class="btn btn-primary btn-sm" name="confirm_reject" t-att-disabled="state.isBusy">Reject</button>
                    <button type="button" class="btn btn-secondary btn-sm" t-on-click="() => state.isRejecting = false">Back</button>
                </form>
                <div t-else="" class="d-flex flex-wrap gap-2">
                    <button class="btn btn-primary btn-sm" name="approve" t-att-disabled="state.isBusy" t-on-click="() => this.decide('action_approve')">Approve</button>
                    <button t-if="card.can_remember" class="btn btn-secondary btn-sm" name="always_allow" t-att-disabled="state.isBusy" t-on-click="() => this.decide('action_always_allow')">Always allow</button>
                    <button class="btn btn-secondary btn-sm" name="reject" t-att-disabled="state.isBusy" t-on-click="() => state.isRejecting = true">Reject</button>
                </div>
            </t>
        </section>
    </t>

    <t t-name="ai_skills.CredentialCards">
        <section t-foreach="props.data" t-as="card" t-key="card_index" class="o_ai_skills_credential border rounded bg-view p-3 my-2">
            <strong>A credential is missing</strong>
            <p class="o_ai_skills_text mb-2" t-esc="card.message"/>
            <button t-if="card.action" class="btn btn-primary btn-sm" t-on-click="() => this.action.doAction(card.action)">Set it up</button>
            <span t-else="" class="small text-muted">Ask an AI Administrator to set it up.</span>
        </section>
    </t>
</templates>
