import { registry } from "@web/core/registry";

registry.category("web_tour.tours").add("ai_skills_split_bill", {
    steps: () => [
        { trigger: ".o_ai_skills_alert:contains(several invoices)" },
        { trigger: ".o_form_statusbar button:contains(Split into Bills)", run: "click" },
        { trigger: ".modal div[name=page_count]:contains(3)" },
        { trigger: ".modal div[name=first_pages] input:value(1, 2, 3)", run: "edit 1, 3" },
        { trigger: ".modal button[name=action_split]", run: "click" },
        { trigger: "body:not(:has(.modal)) .o_list_view .o_data_row:eq(1)" },
    ],
});
