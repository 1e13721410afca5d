import { registry } from "@web/core/registry";

const tours = registry.category("web_tour.tours");

tours.add("ai_skills_nav_turn_on", {
    steps: () => [
        { trigger: ".o_list_button_add", run: "click" },
        { trigger: ".o_form_button_save", run: "click" },
        { trigger: "button[name=action_fetch]", run: "click" },
        { trigger: ".o_notification:contains(Fetching in the background)" },
    ],
});

tours.add("ai_skills_nav_month_end", {
    steps: () => [
        { trigger: "section[name=nav]:contains(covers what reached NAV)" },
        { trigger: ".o_ai_skills_finding:contains(UNKNOWN):contains(Not in NAV)" },
        { trigger: ".o_ai_skills_finding:contains(DEARER):contains(Amount differs)" },
        { trigger: ".o_ai_skills_finding:contains(GONE) button[name=action_fetch_again]", run: "click" },
        { trigger: ".o_ai_skills_finding:contains(GONE):contains(Not fetched)" },
    ],
});
