from odoo import models

from ...core.runs.calls import Call, Reply


class AiAuditEntry(models.Model):
    _inherit = "ai.audit.entry"

    def _target(self, call: Call, reply: Reply) -> tuple[str | None, int | None]:
        """A merge deletes the draft, so its entry names the bill that got the document."""
        result = reply.result if isinstance(reply.result, dict) else {}
        output = result["output"] if isinstance(result.get("output"), dict) else result
        bill_id = self.env["ai.work.item"]._successor_in(output) or call.arguments.get("move_id")
        return ("account.move", bill_id) if type(bill_id) is int else super()._target(call, reply)
