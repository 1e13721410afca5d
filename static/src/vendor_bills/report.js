import { markup } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { registry } from "@web/core/registry";
import { delay } from "@web/core/utils/concurrency";

const POLL_MILLISECONDS = 2000;
const BATCH_NOTICE_MILLISECONDS = 15000;
let followed, closeNotice;

/** Its counts are soon out of date, so it stays only where the person may have looked away, and until the next. */
function announce({ action, notification }, { message, has_waiting, is_batch, review }, isLate = false) {
    if (!message) {
        return;
    }
    const button = (name, target) => ({
        name,
        onClick: () => {
            closeNotice();
            action.doAction(target);
        },
    });
    closeNotice?.();
    closeNotice = notification.add(message, {
        type: has_waiting ? "warning" : "success",
        sticky: is_batch && isLate,
        autocloseDelay: is_batch ? BATCH_NOTICE_MILLISECONDS : undefined,
        buttons: [
            is_batch && has_waiting && button(_t("Waiting Bills"), "ai_skills.action_waiting_bills"),
            review && button(_t("Review"), review),
        ].filter(Boolean),
    });
}

/** Counts the runs down until they end. A later batch takes over, since its runs include these. */
async function follow(services, runIds) {
    const { action, notification, orm } = services;
    const origin = action.currentController?.jsId;
    let close, shown;
    followed = runIds;
    try {
        while (followed === runIds) {
            const { left, report } = await orm.silent.call("ai.run", "get_bill_progress", [runIds]);
            if (report) {
                const message = report.message && _t("In the background: %s", report.message);
                announce(services, { ...report, message }, true);
                const isInUse = document.querySelector(".modal, .o_form_dirty, .o_selected_row, .o_data_row_selected");
                return !isInUse && action.currentController?.jsId === origin && action.doAction(report.next);
            }
            if (left !== shown) {
                close?.();
                close = notification.add(_t("%s being read in the background", left), { type: "info", sticky: true });
                shown = left;
            }
            await delay(POLL_MILLISECONDS);
        }
    } finally {
        close?.();
    }
}

registry.category("actions").add("ai_skills_bill_report", ({ services }, { params }) => {
    // Odoo does this only for the action that a button returns, and would show these as raw HTML.
    for (const action of [params.next, params.review].filter((one) => one?.help)) {
        action.help = markup(action.help);
    }
    announce(services, params);
    if (params.run_ids.length) {
        if (params.next.type === "ir.actions.act_window" || typeof params.next === "string") {
            // The screen to refresh at the end is the one that opens now.
            services.action.doAction(params.next).then(() => follow(services, params.run_ids));
            return;
        }
        follow(services, params.run_ids);
    }
    return params.next;
});
