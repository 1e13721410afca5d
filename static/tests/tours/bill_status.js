import { registry } from "@web/core/registry";

const tours = registry.category("web_tour.tours");

tours.add("ai_skills_post_from_list", {
    steps: () => [
        { trigger: ".o_data_row:contains(EDITED) .badge:contains(To Check)" },
        { trigger: ".o_data_row:contains(CREDIT) .badge:contains(Filled)" },
        { trigger: "thead .o_list_record_selector input", run: "click" },
        { trigger: ".o_cp_action_menus button:contains(Actions)", run: "click" },
        { trigger: ".o_menu_item:contains(Confirm Entries)", run: "click" },
        {
            // Odoo 18 asks a question of its own first.
            trigger: ".modal button[name=validate_move], .modal button[name=action_post_anyway]",
            run: () => document.querySelector(".modal button[name=validate_move]")?.click(),
        },
        { trigger: ".modal:contains(EDITED):contains(but the document says):not(:contains(CREDIT))" },
        { trigger: ".modal button[name=action_post_anyway]", run: "click" },
        { trigger: "body:not(:has(.modal)) .o_data_row:contains(EDITED):not(:contains(To Check))" },
    ],
});

tours.add("ai_skills_same_invoice", {
    steps: () => [
        { trigger: ".o_ai_skills_alert:contains(Compare them) button[name=action_ai_skills_same]", run: "click" },
        { trigger: ".modal .btn-primary", run: "click" },
        { trigger: ".o-mail-Message:contains(found it to be the same invoice)" },
    ],
});

tours.add("ai_skills_start_with_scan", {
    steps: () => [
        {
            trigger: ".o_form_view",
            run: async () => {
                const { action, orm } = odoo.__WOWL_DEBUG__.root.env.services;
                const files = await orm.search("ir.attachment", [["name", "=", "first scan.pdf"]]);
                action.doAction(await orm.call("ai.start", "create_document_from_attachment", [[], files]));
            },
        },
        { trigger: ".o_notification:contains(being read in the background)" },
        { trigger: "div[name=invoice_line_ids] .o_data_row:contains(100,000)", timeout: 60000 },
    ],
});
