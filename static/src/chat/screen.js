import { reactive, useEffect } from "@odoo/owl";
import { patch } from "@web/core/utils/patch";
import { FormController } from "@web/views/form/form_controller";
import { KanbanController } from "@web/views/kanban/kanban_controller";
import { ListController } from "@web/views/list/list_controller";

/** The record whose form is open: `{ model, id, name, refresh }`, or null. */
export const screen = reactive({ record: null });

let shownBy = null;
const lists = new Set();

/** Shows what has changed behind the chat. `recordId` is that of a record which replaces the open one. */
export function refreshScreen(recordId = screen.record?.id) {
    screen.record?.refresh(recordId);
    for (const { model } of lists) {
        // Loading would drop a row that is being edited, and a selection.
        if (!model.root.editedRecord && !model.root.selection?.length) {
            model.load();
        }
    }
}

for (const Controller of [ListController, KanbanController]) {
    patch(Controller.prototype, {
        setup() {
            super.setup(...arguments);
            useEffect(
                () => {
                    lists.add(this);
                    return () => lists.delete(this);
                },
                () => []
            );
        },
    });
}

patch(FormController.prototype, {
    setup() {
        super.setup(...arguments);
        useEffect(
            (id, name) => {
                if (!id || this.env.inDialog) {
                    return;
                }
                shownBy = this;
                screen.record = {
                    model: this.props.resModel,
                    id,
                    name,
                    refresh: async (newId) => {
                        // What the person is typing comes first.
                        if (!(await this.model.root.isDirty())) {
                            await this.model.load(newId === id ? {} : { resId: newId, resIds: [newId] });
                        }
                    },
                };
                return () => {
                    if (shownBy === this) {
                        shownBy = screen.record = null;
                    }
                };
            },
            () => [this.model.root?.resId, this.model.root?.data.display_name]
        );
    },
});
