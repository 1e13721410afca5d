from odoo import SUPERUSER_ID, api, models

from .locking import lock_drafts


class IrAttachment(models.Model):
    """A bill has arrived once a draft has a document, whether by upload, by mail or from a program."""

    _inherit = "ir.attachment"

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        attachments = super().create(vals_list)
        attachments._ai_skills_announce_bills()
        return attachments

    def write(self, vals: dict) -> bool:
        written = super().write(vals)
        if vals.get("res_model") or vals.get("res_id"):
            self._ai_skills_announce_bills()
        return written

    def _ai_skills_announce_bills(self) -> None:
        ids = {file.res_id for file in self.sudo() if file.res_model == "account.move" and file.res_id}
        if not ids:
            return
        lock_drafts(self.env, [("account.move", id_) for id_ in ids])
        self.env["account.move"]._ai_skills_forget_status()
        env = self.env(user=SUPERUSER_ID, context={})
        bills = env["account.move"].browse(ids).exists()
        bills = bills.filtered(lambda move: move.state == "draft" and move.is_purchase_document())
        waiting = [("on_bill_arrival", "=", True), ("res_model", "=", "account.move")]
        for task in env["ai.task"].search(waiting) if bills else ():
            # A worker looks at them later, so that nothing about an agent can make an upload fail.
            if own := bills.filtered_domain([("company_id", "in", task._companies().ids)]):
                task._start_for(own.ids)
