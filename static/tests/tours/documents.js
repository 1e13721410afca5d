import { registry } from "@web/core/registry";

registry.category("web_tour.tours").add("ai_skills_documents", {
    steps: () => [
        { trigger: ".o_form_view" },
        { trigger: ".o_ai_skills_systray", run: "click" },
        { trigger: ".o_ai_skills_input", run: "edit What may a hotel cost?" },
        { trigger: ".o_ai_skills_send:enabled", run: "click" },
        { trigger: ".o_ai_skills_sources a[href$='#page=2']:contains(Travel policy, p. 2)" },
        { trigger: ".o_ai_skills_log_note", run: "click" },
        { trigger: ".modal:contains(Log a note on Hotel Tisza) strong:contains(120 euros)" },
        { trigger: ".modal footer button.btn-primary:contains(Log)", run: "click" },
        { trigger: "body:not(:has(.modal)) .o-mail-Message:contains(120 euros)" },
        { trigger: ".o_ai_skills_send_message", run: "click" },
        { trigger: ".modal div[name=partner_ids]:contains(Hotel Tisza)" },
        { trigger: ".modal button.o_mail_send", run: "click" },
        { trigger: "body:not(:has(.modal)) .o-mail-Message:contains(120 euros):eq(1)" },
        { trigger: ".o_ai_skills_schedule", run: "click" },
        { trigger: ".modal div[name=question] textarea:value(hotel)" },
        { trigger: ".modal .o_form_button_save", run: "click" },
        { trigger: "body:not(:has(.modal))" },
        { trigger: ".o_ai_skills_markdown a:contains(Travel policy)", run: "click" },
        { trigger: ".o_form_view div[name=datas] a" },
    ],
});
