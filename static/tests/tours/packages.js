import { registry } from "@web/core/registry";

const SKILL = "---\nname: per-diem\ndescription: Use when: somebody travelled.\n---\nCount the <b>nights</b>.";
const closeTopDialog = { trigger: ".modal:not(.o_inactive_modal) .btn-close", run: "click" };

registry.category("web_tour.tours").add("ai_skills_import", {
    steps: () => [
        { trigger: ".o_control_panel button:contains(Import):visible", run: "click" },
        {
            trigger: ".modal .alert-warning:contains(each user's records)",
            run() {
                const input = document.querySelector(".modal input[type=file]");
                const transfer = new DataTransfer();
                transfer.items.add(new File([SKILL], "SKILL.md"));
                input.files = transfer.files;
                input.dispatchEvent(new Event("change", { bubbles: true }));
            },
        },
        { trigger: ".modal div[name=file] input:value(SKILL.md)" },
        { trigger: ".modal button[name=action_preview]", run: "click" },
        { trigger: ".modal .o_data_row td:contains(Use when: somebody travelled.)", run: "click" },
        { trigger: ".modal div[name=body]:contains(Count the <b>nights</b>.)" },
        closeTopDialog,
        { trigger: ".modal:not(.o_inactive_modal) input[data-value=isolated]", run: "click" },
        { trigger: ".modal .alert-info:contains(works apart)" },
        { trigger: ".modal button[name=action_preview]", run: "click" },
        { trigger: ".modal button[name=action_import]", run: "click" },
        { trigger: "body:not(:has(.modal)) div[name=badge]:contains(Third party)" },
    ],
});

registry.category("web_tour.tours").add("ai_skills_library", {
    steps: () => [
        { trigger: ".o_list_view" },
        { trigger: "[data-menu-xmlid='ai_skills.menu_configuration']", run: "click" },
        { trigger: "[data-menu-xmlid='ai_skills.menu_skill_library']", run: "click" },
        { trigger: ".modal div[name=query] input", run: "edit mileage" },
        { trigger: ".modal div[name=query] input", run: "press Enter" },
        { trigger: ".modal .o_data_row:contains(acme/skills) button[name=action_review]", run: "click" },
        { trigger: ".modal div[name=revision]:contains(00001)" },
        { trigger: ".modal .nav-link[name=files]", run: "click" },
        { trigger: ".modal td:contains(references/rates.md)", run: "click" },
        { trigger: ".modal div[name=text]:contains(47 a kilometre)" },
        closeTopDialog,
        { trigger: ".modal:not(.o_inactive_modal) div[name=accepts_unknown] input", run: "click" },
        { trigger: ".modal button[name=action_install]", run: "click" },
        { trigger: "body:not(:has(.modal)) button[name=action_check_for_update]", run: "click" },
        { trigger: ".modal div[name=changes]:contains(no difference)" },
        closeTopDialog,
        { trigger: "body:not(:has(.modal))" },
    ],
});
