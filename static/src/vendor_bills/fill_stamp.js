import { patch } from "@web/core/utils/patch";
import { Record } from "@web/model/relational_model/record";

const STAMP = "ai_skills_fill_stamp";

// A save holds only what changed, so the server could not tell lines that a person adds to an AI fill from lines
// entered on a form that never showed that fill. A form controller's hook would miss the save on closing a tab.
patch(Record.prototype, {
    _getChanges() {
        const changes = super._getChanges(...arguments);
        if (this.resModel === "account.move" && this.resId && STAMP in this._values && changes.invoice_line_ids) {
            changes[STAMP] = this._values[STAMP];
        }
        return changes;
    },
});
