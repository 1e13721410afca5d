import { registry } from "@web/core/registry";

registry.category("web_tour.tours").add("ai_skills_operation", {
    steps: () => [
        { trigger: ".o_notebook a[name=api]", run: "click" },
        { trigger: "[name=openapi_operation] .o_select_menu_toggler", run: "click" },
        { trigger: ".o_select_menu_item:contains(Change a parcel)", run: "click" },
        { trigger: "[name=requires_authentication] input:checked" },
        { trigger: ".o_form_button_save", run: "click" },
        { trigger: ".o_form_saved" },
    ],
});

registry.category("web_tour.tours").add("ai_skills_try_api", {
    steps: () => [
        { trigger: ".o_form_statusbar button:contains(Try It)", run: "click" },
        { trigger: ".modal button[name=action_run]", run: "click" },
        { trigger: ".modal .alert-danger:contains(Choose a credential)" },
        { trigger: ".modal [name=credential_id] input", run: "edit Courier" },
        { trigger: ".o-autocomplete--dropdown-item:contains(Courier key)", run: "click" },
        { trigger: ".modal button[name=action_run]", run: "click" },
        { trigger: ".modal .o_ai_skills_approval button[name=approve]", run: "click" },
        { trigger: ".modal .o_ai_skills_trial_output li li:contains(Is late: ✗)", timeout: 20000 },
    ],
});
