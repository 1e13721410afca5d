import { markRaw } from "@odoo/owl";
import { _t } from "@web/core/l10n/translation";
import { Mutex } from "@web/core/utils/concurrency";

const MODEL = "ai.bill.review.screen";
const MAX_KEPT_PAGES = 12;

/**
 * The queue, the answers given on each bill, and what can be undone.
 *
 * Answers stay here until the bill is posted or saved. The next bill is fetched ahead and shown at once, while the
 * server still posts the last one. Requests about bills go one at a time, since each locks its bill.
 */
export class ReviewStore {
    constructor(orm, notification, names) {
        Object.assign(this, { orm: markRaw(orm), notification: markRaw(notification), names: markRaw(names) });
        this.queue = [];
        this.bill = null;
        this.answers = {};
        this.undoSteps = [];
        this.settledCount = 0;
        // Requests that the person waits for, and bills that are being settled behind the screen.
        this.busy = 0;
        this.settling = 0;
        this.mutex = markRaw(new Mutex());
        this.ahead = markRaw(new Map());
        this.pages = markRaw(new Map());
    }

    inTurn(work) {
        return this.mutex.exec(work);
    }

    call(method, ...args) {
        return this.orm.silent.call(MODEL, method, args);
    }

    async start(firstIds) {
        this.queue = [...new Set([...firstIds, ...(await this.call("get_queue"))])];
        await this.showFirst();
    }

    page(billId, number) {
        const [pages, key] = [this.pages, `${billId} ${number}`];
        if (!pages.has(key)) {
            const page = this.call("get_page", billId, number);
            page.catch(() => pages.delete(key));
            pages.set(key, page);
            [...pages.keys()].slice(0, -MAX_KEPT_PAGES).forEach((old) => pages.delete(old));
        }
        return pages.get(key);
    }

    fetch(id, answers = this.answers[id] || {}) {
        return this.call("get_bill", id, answers);
    }

    async whileBusy(work) {
        this.busy++;
        try {
            return await work();
        } finally {
            this.busy--;
        }
    }

    show(bill) {
        const accounts = (bill?.lines || []).map((line) => line.account).filter(([id]) => id);
        this.names.addDisplayNames("account.account", Object.fromEntries(accounts));
        if (bill?.vendor_id) {
            this.names.addDisplayNames("res.partner", { [bill.vendor_id]: bill.values.supplier });
        }
        this.bill = bill;
    }

    async showFirst() {
        while (this.queue.length) {
            const [id] = this.queue;
            const known = this.ahead.get(id);
            const bill = known || (await this.whileBusy(() => this.inTurn(() => this.fetchOrPass(id))));
            if (id !== this.queue[0]) {
                continue;
            }
            if (bill) {
                this.show(bill);
                this.fetchAhead();
                return;
            }
            this.queue.shift();
        }
        this.show(null);
    }

    /** A bill that can't be opened must not keep the others from being reviewed. */
    async fetchOrPass(id) {
        try {
            return await this.fetch(id);
        } catch (error) {
            this.report(error, _t("A bill could not be opened"));
            return null;
        }
    }

    report(error, title) {
        this.notification.add(error.data?.message || error.message, { title, type: "danger", sticky: true });
    }

    fetchAhead() {
        this.ahead.clear();
        return this.inTurn(async () => {
            const id = this.queue[1];
            if (id && !this.ahead.has(id)) {
                const [bill] = await Promise.all([this.fetch(id), this.page(id, 0)]);
                this.ahead.set(id, bill);
            }
            // A failure is told when the bill's turn comes.
        }).catch(() => {});
    }

    /** `change` gives the new answers from the present ones. Those that the server refuses are not kept. */
    answer(change) {
        const { id } = this.bill;
        return this.whileBusy(async () => {
            const bill = await this.inTurn(async () => {
                const before = this.answers[id] || {};
                const answers = change(before);
                const bill = await this.fetch(id, answers);
                this.answers[id] = answers;
                this.undoSteps.push({ id, answers: before });
                return bill;
            });
            await this.update(id, bill);
        });
    }

    async update(id, bill) {
        if (id !== this.queue[0]) {
            return;
        }
        if (bill) {
            return this.show(bill);
        }
        this.notification.add(_t("That bill has been dealt with meanwhile."), { type: "info" });
        this.queue.shift();
        await this.showFirst();
    }

    skip() {
        this.undoSteps.push({ id: this.bill.id });
        this.queue.push(this.queue.shift());
        return this.showFirst();
    }

    /** Gives whether the server has done it. If not, the bill is the next to come. */
    async settle(action) {
        const { id, seen, values } = this.bill;
        const settled = this.inTurn(() => this.call("settle", id, this.answers[id] || {}, seen, action));
        const title = [values.supplier, values.number].filter(Boolean).join(", ");
        const step = { id, settled };
        this.undoSteps = [...this.undoSteps.filter((one) => one.id !== id), step];
        this.queue.shift();
        this.settling++;
        const shown = this.showFirst();
        const result = await settled.catch((error) => this.report(error, title));
        try {
            if (result?.is_stale) {
                const message = _t("This bill has changed since it was shown, so nothing was done. Look at it again.");
                this.notification.add(message, { title, type: "warning", sticky: true });
            }
            await shown;
            if (!result || result.is_stale) {
                this.undoSteps = this.undoSteps.filter((one) => one.id !== id);
                this.queue.splice(1, 0, id);
                await (this.queue.length > 1 ? this.fetchAhead() : this.showFirst());
                return false;
            }
            delete this.answers[id];
            this.settledCount++;
            await this.catchUp(result.alike);
            return true;
        } finally {
            this.settling--;
        }
    }

    /** What was settled teaches the vendor's other bills, and may change the one that is shown. */
    async catchUp(alike) {
        const done = alike.length ? await this.inTurn(() => this.call("retry", alike)) : [];
        if (done.length) {
            const message = _t("Bills of this vendor that need no review now: %s.", done.length);
            this.notification.add(message, { type: "success" });
            // The one in view stays, or a key that was meant for it would post the next.
            this.queue = this.queue.filter((id, at) => !at || !done.includes(id) || this.answers[id]);
        }
        this.ahead.clear();
        const id = this.queue[0];
        if (id !== this.bill?.id) {
            return this.showFirst();
        }
        if (id) {
            await this.update(id, await this.inTurn(() => this.fetch(id)));
            this.fetchAhead();
        }
    }

    undo() {
        const step = this.undoSteps.pop();
        return step && this.whileBusy(() => this.takeBack(step));
    }

    async takeBack({ id, answers, settled }) {
        if (settled) {
            const { undo } = await settled.catch(() => ({}));
            if (!undo) {
                return this.notification.add(_t("That can't be undone here."), { type: "warning" });
            }
            await this.inTurn(() => this.call("undo", id, undo));
            this.settledCount--;
        }
        if (answers) {
            this.answers[id] = answers;
        }
        this.queue = [id, ...this.queue.filter((other) => other !== id)];
        this.ahead.clear();
        await this.showFirst();
    }
}
