<templates>
    <t t-name="ai_skills.Findings">
        <section t-foreach="sections" t-as="section" t-key="section.name" t-att-name="section.name" class="o_ai_skills_findings mb-3">
            <div class="d-flex flex-wrap align-items-baseline gap-2 border-bottom pb-1">
                <h4 class="mb-0" t-esc="section.title"/>
                <span t-if="section.open_count" class="badge rounded-pill text-bg-secondary" t-esc="section.open_count"/>
                <span t-if="!section.rows.length" class="text-muted" t-esc="section.all_clear"/>
                <span class="ms-auto">
                    <t t-foreach="section.buttons" t-as="button" t-key="button.method" t-call="ai_skills.Findings.Button"/>
                </span>
            </div>
            <div t-if="section.note" class="text-muted small mt-1" t-esc="section.note"/>
            <div t-if="section.warning" class="alert alert-warning py-1 my-1" role="status" t-esc="section.warning"/>
            <div t-foreach="rowsOf(section)" t-as="row" t-key="row_index" class="o_ai_skills_finding border-bottom">
                <a t-if="row.action" href="#" t-on-click.prevent="() => this.open(row.action)" t-esc="row.name"/>
                <span t-else="" t-esc="row.name"/>
                <span class="text-muted" t-esc="row.detail"/>
                <span class="text-md-end text-nowrap" t-esc="row.amount"/>
                <span>
                    <t t-set="badge" t-value="'badge rounded-pill text-bg-' + (row.tone === 'muted' ? 'secondary' : row.tone)"/>
                    <a t-if="row.status_action" href="#" t-att-class="badge" title="Open its entries" t-on-click.prevent="() => this.open(row.status_action)">
                        <t t-esc="row.status"/> <i class="oi oi-arrow-right"/>
                    </a>
                    <span t-else="" t-att-class="badge" t-esc="row.status"/>
                </span>
                <span class="text-md-end">
                    <t t-foreach="row.buttons" t-as="button" t-key="button.method" t-call="ai_skills.Findings.Button"/>
                </span>
            </div>
            <button t-if="rowsOf(section).length lt section.rows.length" class="btn btn-link btn-sm px-0" t-on-click="() => (this.state.unfolded[section.name] = true)">Show all</button>
            <div t-elif="section.left_out" class="text-muted small mt-1">Further rows, which appear as you settle these: <t t-esc="section.left_out"/></div>
        </section>
    </t>

    <t t-name="ai_skills.Findings.Button">
        <button class="btn btn-link btn-sm py-0 pe-0" t-att-name="button.method" t-att-disabled="state.isBusy" t-on-click="() => this.press(button)" t-esc="button.label"/>
    </t>
</templates>
