import { registry } from "@web/core/registry";

const see = (trigger) => ({ trigger: `.o_ai_skills_review:not(.o_busy):not(.o_settling) ${trigger}`, timeout: 60000 });
const SCREWS = ".o_ai_skills_orders tbody:first-of-type";

registry.category("web_tour.tours").add("ai_skills_match_orders", {
    steps: () => [
        see(".alert:contains(is probably for)"),
        see(`${SCREWS}.table-warning [name=received]:contains(100)`),
        {
            ...see(`${SCREWS} select`),
            run() {
                this.anchor.value = [...this.anchor.options].find((option) => option.text.includes("70 at")).value;
                this.anchor.dispatchEvent(new Event("change"));
            },
        },
        see(`${SCREWS}:not(.table-warning) [name=received]:contains(70)`),
        { ...see("button[name=post]:enabled"), run: "click" },
        see("[name=progress]:contains(Done: 1)"),
    ],
});
