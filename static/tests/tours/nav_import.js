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
        { trigger: "[name=reach]:contains(covers what reached NAV)" },
        { trigger: "[name=move_ids] .o_data_row:contains(UNKNOWN)" },
        { trigger: ".o_data_row:contains(GONE) button[name=action_fetch_again]" },
    ],
});
