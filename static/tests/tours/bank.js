import { registry } from "@web/core/registry";

const STATEMENT = `Statement of March

Date;Name;Description;Debit;Credit
02.03.2026;Árvíztűrő Bolt Kft.;Thanks;;700,00
04.03.2026;;Account fee;90,00;
`;

const upload = (text) => [
    {
        trigger: ".o_control_panel:has(.o_file_input)",
        run() {
            const files = new DataTransfer();
            files.items.add(new File([text], "statement.csv", { type: "text/csv" }));
            const input = this.anchor.querySelector("input[type=file]");
            input.files = files.files;
            input.dispatchEvent(new Event("change"));
        },
    },
    { trigger: ".o_import_data_content:contains(Money Out):not(:has(.alert))" },
    { trigger: "body:not(:has(.o_blockUI)) .o_control_panel button:contains(/^Import$/):visible", run: "click" },
];
const startImport = [
    { trigger: ".o_control_panel button:contains(Import Statement):visible", run: "click" },
    { trigger: ".modal button[name=action_choose_file]", run: "click" },
];
const openTransactions = { trigger: ".o_menu_sections a:contains(Bank Transactions)", run: "click" };
const approve = [
    { trigger: ".modal button[name=action_propose]", run: "click" },
    { trigger: ".modal .o_ai_skills_call_details" },
    { trigger: ".modal button[name=action_approve]", run: "click" },
];

registry.category("web_tour.tours").add("ai_skills_bank", {
    steps: () => [
        ...startImport,
        ...upload(STATEMENT),
        { trigger: ".o_data_row:contains(Account fee)" },
        ...startImport,
        ...upload(STATEMENT),
        { trigger: ".o_import_data_content .alert:contains(is already in)" },
        ...upload(`${STATEMENT}05.03.2026;;Postage;5,00;`),
        { trigger: ".o_notification:contains(New: 1. Already there, and left out: 2.) .o_notification_close", run: "click" },
        { trigger: ".o_data_row:contains(Postage)" },
        openTransactions,
        { trigger: ".o_data_row:contains(Thanks) button:contains(Match)", run: "click" },
        { trigger: ".modal .alert:contains(More than one choice)" },
        { trigger: ".modal .o_data_row:eq(1) div[name=is_chosen] input", run: "click" },
        { trigger: ".modal .o_data_row:eq(1) div[name=is_chosen] input:checked" },
        ...approve,
        { trigger: "body:not(:has(.modal)) .o_list_view:not(:has(.o_data_row:contains(Thanks)))" },
        { trigger: ".o_facet_remove", run: "click" },
        { trigger: ".o_data_row:contains(Thanks) button:contains(Undo)" },
        { trigger: ".o_data_row:contains(Account fee) button:contains(Choose)", run: "click" },
        { trigger: ".modal div[name=account_id] input", run: "edit Sundries" },
        { trigger: ".o-autocomplete--dropdown-item:contains(599003)", run: "click" },
        ...approve,
        { trigger: "body:not(:has(.modal)) .o_data_row:contains(Account fee) button:contains(Undo)", run: "click" },
        { trigger: ".modal .btn-primary", run: "click" },
        { trigger: ".o_data_row:contains(Account fee) button:contains(Match)" },
    ],
});

registry.category("web_tour.tours").add("ai_skills_bank_on_a_phone", {
    steps: () => [
        { trigger: ".o_kanban_record:contains(Account fee) button:contains(Match)", run: "click" },
        { trigger: ".modal div[name=account_id] input", run: "click" },
        { trigger: ".modal .o_kanban_record:contains(Sundries)", run: "click" },
        { trigger: ".modal div[name=account_id] input:value(Sundries)" },
        ...approve,
        { trigger: "body:not(:has(.modal)) .o_view_nocontent" },
    ],
});
