import { registry } from "@web/core/registry";

registry.category("web_tour.tours").add("ai_skills_reminder", {
    steps: () => [
        { trigger: ".o_ai_skills_call_details:contains(First Reminder):contains(Too much)" },
        { trigger: "button[name=action_approve]", run: "click" },
        {
            trigger: ".o_form_view:not(:has(button[name=action_approve]))",
            run: () => odoo.__WOWL_DEBUG__.root.env.services.action.doAction("ai_skills.action_reminders"),
        },
        { trigger: ".o_data_row td:contains(First Reminder)", run: "click" },
        { trigger: ".o-mail-Message:contains(past their due date) table:contains(500,000)" },
        { trigger: ".breadcrumb a:contains(Payment Reminders)", run: "click" },
        { trigger: ".o_control_panel button:contains(Levels):visible", run: "click" },
        { trigger: ".o_data_row:eq(2):contains(Final Reminder)" },
    ],
});
