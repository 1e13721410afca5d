import { registry } from "@web/core/registry";

const MAX_CLICKS = 40;
// Upload, and Open in the file dialog, which a tour can't press.
const UPLOAD_CLICKS = 2;
const PATIENT = { timeout: 60000 };

const click = (trigger, more = {}) => ({ trigger, run: "click", ...more });

function chooseAccount(line, code) {
    const row = `.o_data_row:has(td[name=label]:contains(${line}))`;
    return [
        click(`${row} td[name=account_id]`),
        { trigger: `${row}.o_selected_row div[name=account_id] input`, run: `edit ${code}`, ...PATIENT },
        click(`.o-autocomplete--dropdown-item:contains(${code} ):not(:contains(Search))`, PATIENT),
        { trigger: `${row} td[name=source]:contains(your choice)`, ...PATIENT },
    ];
}

function withinClicks(steps) {
    const clicks = UPLOAD_CLICKS + steps.filter((step) => step.run === "click").length;
    if (clicks > MAX_CLICKS) {
        throw new Error(`The first day takes ${clicks} clicks.`);
    }
    return steps;
}

registry.category("web_tour.tours").add("ai_skills_first_day", {
    steps: () =>
        withinClicks([
            click("thead .o_list_record_selector input"),
            click("button[name=action_ai_skills_complete]"),
            click(".o_notification:contains(40 left) button:contains(Waiting Bills)", PATIENT),
            click(".o_control_panel button[name=action_add_vendors]:visible"),
            { trigger: ".o_ai_skills_table tbody:has(.o_data_row:eq(25)):contains(Talwerk Schrauben GmbH)" },
            click("button[name=action_add]"),
            { trigger: "td[name=source]:contains(the printed reason)", ...PATIENT },
            ...chooseAccount("Arculattervezés", "529500"),
            ...chooseAccount("Előleg", "352000"),
            ...chooseAccount("Rendszerfelügyelet", "529000"),
            ...chooseAccount("Portaszolgálat", "529000"),
            click("button[name=action_fill]"),
            { trigger: ".o_breadcrumb:contains(Filled Bills)", ...PATIENT },
            { trigger: ".o_list_table:has(.o_data_row:eq(39)):not(:contains(Waiting))", ...PATIENT },
        ]),
});
