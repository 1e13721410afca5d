import { useExternalListener } from "@odoo/owl";
import { registry } from "@web/core/registry";
import { CharField, charField } from "@web/views/fields/char/char_field";

/** A search box in a dialog, where Enter presses Find. */
class QueryField extends CharField {
    setup() {
        super.setup();
        useExternalListener(window, "keydown", (event) => {
            if (event.key === "Enter" && !event.isComposing && event.target === this.input.el) {
                event.target.closest(".modal")?.querySelector("button[name=action_find]")?.click();
            }
        });
    }
}

registry.category("fields").add("ai_skills_query", { ...charField, component: QueryField });
