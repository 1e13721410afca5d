<templates xml:space="preserve">
    <t t-name="ai_skills.Widgets">
        <WidgetFrame t-foreach="props.data" t-as="widget" t-key="widget.id" widget="widget"/>
    </t>

    <t t-name="ai_skills.WidgetFrame">
        <figure class="o_ai_skills_widget border rounded bg-view overflow-hidden my-2">
            <figcaption class="d-flex align-items-center justify-content-between gap-2 border-bottom px-3 py-1">
                <strong class="text-truncate" t-esc="props.widget.title"/>
                <a t-att-href="address" target="_blank" rel="noopener" class="fa fa-external-link text-muted" title="Open in a new tab" aria-label="Open in a new tab"/>
            </figcaption>
            <iframe t-ref="frame" class="d-block w-100 border-0" sandbox="allow-scripts" loading="lazy" t-att-src="address" t-att-title="props.widget.title" t-attf-style="height: {{state.height}}px"/>
        </figure>
    </t>
</templates>
