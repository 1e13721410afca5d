import { BaseImportModel } from "@base_import/import_model";
import { patch } from "@web/core/utils/patch";

/** Odoo's import shows only errors. This also says what a statement's import left out. */
patch(BaseImportModel.prototype, {
    async _callImport() {
        const result = await super._callImport(...arguments);
        if (result.ai_skills_notes?.length) {
            this.closeStatementNotes?.();
            const options = { type: "info", sticky: true };
            this.closeStatementNotes = this.env.services.notification.add(result.ai_skills_notes.join(" "), options);
        }
        return result;
    },
});
