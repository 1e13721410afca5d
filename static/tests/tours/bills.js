import { rpc } from "@web/core/network/rpc";
import { registry } from "@web/core/registry";

const tours = registry.category("web_tour.tours");
const press = (name) => ({ trigger: `.o_form_statusbar button[name=${name}]`, run: "click" });
const choose = (field, text) => [
    { trigger: `${field} input`, run: `edit ${text}` },
    { trigger: `.o-autocomplete--dropdown-item:contains(${text}):not(:contains(Search))`, run: "click" },
];

tours.add("ai_skills_review_bill", {
    steps: () => [
        press("action_ai_skills_complete"),
        { trigger: ".o_notification:contains(ready for review)" },
        { trigger: ".o_ai_skills_alert:contains(is new)" },
        { trigger: "div[name=invoice_line_ids] .o_data_row:contains(Own 27%)" },
        { trigger: ".nav-link[name=ai_skills_review]", run: "click" },
        { trigger: ".o_ai_skills_details li:contains(tax and total equal)" },
        { trigger: ".o_ai_skills_details tr:contains(Similar wording) a:contains(BH-2026/1)" },
        press("action_ai_skills_undo"),
        { trigger: ".o-mail-Message:contains(was undone)" },
        { trigger: "body:not(:has(.o_ai_skills_alert))" },
        press("action_ai_skills_complete"),
        { trigger: ".o-mail-Activity:contains(Review the filled bill)" },
        press("action_post"),
        { trigger: ".o_statusbar_status .o_arrow_button_current:contains(Posted)" },
        { trigger: "body:not(:has(.o_ai_skills_alert)):not(:has(.o-mail-Activity))" },
    ],
});

tours.add("ai_skills_type_during_fill", {
    steps: () => [
        {
            trigger: "button[name=action_ai_skills_complete]",
            run: async () => {
                const args = [[Number(location.pathname.split("/").pop())]];
                const call = { model: "account.move", method: "ai_complete_bills", args, kwargs: {} };
                const [result] = await rpc("/web/dataset/call_kw", call);
                if (result.outcome !== "filled") {
                    throw new Error(result.reason);
                }
            },
        },
        { trigger: "div[name=invoice_line_ids] a:contains(Add a line)", run: "click" },
        { trigger: ".o_selected_row div[name=price_unit] input", run: "edit 500" },
        { trigger: "div[name=invoice_date] input", run: "edit 03/17/2026 && press Enter" },
        { trigger: ".o_form_button_save:enabled", run: "click" },
        { trigger: ".o-mail-Message:contains(was taken back)" },
        { trigger: ".o_form_saved div[name=invoice_line_ids]:not(:contains(100,000))" },
    ],
});

tours.add("ai_skills_first_coding", {
    steps: () => [
        { trigger: ".o_data_row:contains(Ismert) button:contains(Choose Accounts)", run: "click" },
        { trigger: ".o_ai_skills_table .o_data_row td[name=account_id]", run: "click" },
        ...choose(".o_selected_row div[name=account_id]", "Sundries"),
        { trigger: ".o_selected_row td[name=source]:contains(your choice)" },
        { trigger: "button[name=action_fill]", run: "click" },
        { trigger: ".o_notification:contains(2 filled) button:contains(Review)" },
        { trigger: ".o_ai_skills_waiting:not(:contains(Ismert)) td button:contains(Add Vendors)", run: "click" },
        { trigger: ".o_ai_skills_table td[name=vat]:contains(11223344-2-13)" },
        { trigger: "button[name=action_add]", run: "click" },
        { trigger: ".o_ai_skills_table td[name=account_id]:contains(Rent)", run: "click" },
        ...choose(".o_selected_row div[name=account_id]", "Power"),
        { trigger: ".o_selected_row td[name=source]:contains(your choice)" },
        { trigger: "button[name=action_fill]", run: "click" },
        { trigger: "div[name=invoice_line_ids] .o_data_row:contains(100,000):contains(Power)" },
    ],
});

tours.add("ai_skills_cancel_waiting", {
    steps: () => [
        { trigger: ".o_data_row .o_list_record_selector input", run: "click" },
        { trigger: ".o_control_panel button[name=action_cancel_bills]", run: "click" },
        { trigger: ".modal .btn-primary", run: "click" },
        { trigger: ".o_view_nocontent_smiling_face:contains(No bill is waiting)" },
    ],
});
