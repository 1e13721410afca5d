import { registry } from "@web/core/registry";

const row = (section, text) => `section[name=${section}] .o_ai_skills_finding:contains(${text})`;
const click = (trigger) => ({ trigger, run: "click" });
const back = () => click(".o_breadcrumb a:contains(Month-End Close)");

const lastButOne = new Date(new Date().getFullYear(), new Date().getMonth() - 2);
const MONTH = lastButOne.toLocaleDateString("en", { month: "long", year: "numeric" });

registry.category("web_tour.tours").add("ai_skills_month_close", {
    steps: () => [
        {
            // Odoo 18 has a plain list here, and Odoo 19 a menu.
            trigger: "[name=month] :is(select, input)",
            async run(helpers) {
                await (this.anchor.tagName === "SELECT" ? helpers.selectByLabel(MONTH) : helpers.click());
            },
        },
        click(`.o_select_menu_item:contains(${MONTH}), [name=month] select`),
        { trigger: `${row("bill", "YEAR-1")}:contains(2,400,000)` },
        click(`${row("vendor", "Havi")}:contains(To accrue) button[name=action_draft]`),
        { trigger: `${row("vendor", "Havi")}:contains(Drafted)` },
        click(`${row("order", "Screw")}:contains(6,000) a`),
        { trigger: ".o_form_view [name=order_line]:contains(Screw)" },
        back(),
        { trigger: `${row("bill", "YEAR-1")}:contains(To defer)` },
        click(".o_form_statusbar button[name=action_draft]"),
        { trigger: `${row("order", "Screw")}:contains(Drafted)` },
        click(`${row("bill", "YEAR-1")} a.badge`),
        { trigger: ".o_list_view .o_data_row:eq(12):contains(Deferral)" },
        back(),
        click(`${row("bill", "YEAR-1")} a`),
        click("button:contains(Edit Periods)"),
        click(".o_list_view td[name=ai_skills_period_end]"),
        { trigger: ".o_selected_row [name=ai_skills_period_end] :is(input, button)" },
        click(".o_list_button_discard:visible"),
        { trigger: ".o_list_view:not(:has(.o_selected_row))" },
        back(),
        click(`${row("unposted", "Draft entries")} a`),
        { trigger: ".o_list_view .o_data_row:contains(Accrual for)" },
        back(),
        click(`${row("statements", "To compare")} button[name=action_compare]`),
        { trigger: `${row("we_lack", "X-9")}:contains(Not in our books)` },
        back(),
        { trigger: row("statements", "Differs") },
        click("button[name=action_new_statement]"),
        {
            trigger: "[name=file] input[type=file]:not(:visible)",
            run() {
                const transfer = new DataTransfer();
                transfer.items.add(new File(["Invoice;Amount\nYEAR-1;3048000"], "open.csv", { type: "text/csv" }));
                this.anchor.files = transfer.files;
                this.anchor.dispatchEvent(new Event("change", { bubbles: true }));
            },
        },
        { trigger: "[name=file] input:value(open.csv)" },
        click("button:contains(Compare)"),
        { trigger: ".alert-success:contains(3,048,000)" },
    ],
});
