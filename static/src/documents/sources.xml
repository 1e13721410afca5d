<templates xml:space="preserve">
    <t t-name="ai_skills.Sources">
        <div class="o_ai_skills_sources d-flex flex-wrap align-items-center gap-1">
            <span class="small text-muted me-1">Found in</span>
            <a t-foreach="props.data" t-as="source" t-key="source_index" class="o_ai_skills_chip text-reset" t-att-href="source.url" target="_blank" t-att-title="source.text">
                <i class="fa fa-file-text-o text-muted" aria-hidden="true"/><span class="text-break" t-esc="source.label"/>
            </a>
        </div>
    </t>
</templates>
