import { registry } from "@web/core/registry";

registry.category("web_tour.tours").add("ai_skills_forget_layout", {
    steps: () => [
        { trigger: ".o_notebook a[name=ai_skills_learnt]", run: "click" },
        { trigger: "[name=ai_skills_learnt] li:contains(Invoice number)" },
        { trigger: "button[name=action_ai_skills_forget_layouts]", run: "click" },
        { trigger: ".modal-footer .btn-primary", run: "click" },
        { trigger: ".o_notebook:not(:has(a[name=ai_skills_learnt]))" },
    ],
});
