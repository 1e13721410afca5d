import { registry } from "@web/core/registry";

const tours = registry.category("web_tour.tours");

tours.add("ai_skills_rate", {
    steps: () => [
        { trigger: ".o_ai_skills_input", run: "edit Who is late?" },
        { trigger: ".o_ai_skills_send:enabled", run: "click" },
        { trigger: ".o_ai_skills_turn[data-state=done] .o_ai_skills_rate_good", run: "click" },
        { trigger: ".o_ai_skills_turn:not(:has(.o_ai_skills_save_as_test)) .o_ai_skills_rate_good[aria-pressed=true]" },
        { trigger: ".o_ai_skills_rate_comment", run: "click" },
        { trigger: ".modal div[name=comment] textarea", run: "edit Just right" },
        { trigger: ".modal div[name=is_shared] input", run: "click" },
        { trigger: ".modal .o_form_button_save", run: "click" },
        { trigger: "body:not(:has(.modal))" },
    ],
});

tours.add("ai_skills_prove", {
    steps: () => [
        { trigger: ".o_group_header:contains(Dunning):contains(100)", run: "click" },
        { trigger: ".o_data_row td:contains(Just right)", run: "click" },
        { trigger: "button[name=action_make_test]", run: "click" },
        { trigger: ".modal div[name=answer_phrases] textarea:value(1,270 Ft)" },
        { trigger: ".modal .o_form_button_save", run: "click" },
        { trigger: "body:not(:has(.modal)) div[name=skill_id] a", run: "click" },
        { trigger: ".nav-link[name=tests]", run: "click" },
        { trigger: "div[name=test_ids] .o_data_row:contains(Who is late?)" },
        { trigger: "div[name=test_ids] a:contains(Add a test)", run: "click" },
        { trigger: ".modal div[name=name] input", run: "edit Uses it" },
        { trigger: ".modal div[name=message] textarea", run: "edit Any arrears?" },
        { trigger: ".modal .o_form_button_save", run: "click" },
        { trigger: "body:not(:has(.modal)) .nav-link[name=instructions]", run: "click" },
        { trigger: "div[name=body] textarea", run: "edit Be kind." },
        { trigger: ".o_form_button_save", run: "click" },
        { trigger: ".o_form_statusbar button:contains(Try It)", run: "click" },
        { trigger: ".modal div[name=message] textarea", run: "edit Who is late?" },
        { trigger: ".modal button[name=action_run]", run: "click" },
        { trigger: ".modal .o_ai_skills_trial_output:contains(Never mind)", timeout: 20000 },
        { trigger: ".modal button:contains(Close)", run: "click" },
        { trigger: "body:not(:has(.modal)) button[name=action_publish]", run: "click" },
        { trigger: ".modal .alert:contains(whether anything got worse)" },
        { trigger: ".modal button[name=action_run]", run: "click" },
        { trigger: ".modal .o_ai_skills_passes:contains(2 / 2):contains(1 / 2)", timeout: 20000 },
        { trigger: ".modal:not(:has(.fa-spin)) .o_ai_skills_worse:contains(Who is late?)", timeout: 20000 },
        { trigger: ".modal button:contains(Publish Anyway)", run: "click" },
        { trigger: "body:not(:has(.modal)) .oe_stat_button:contains(History):contains(2)" },
    ],
});
