from odoo import api, fields, models


class AiMemoryUse(models.Model):
    """A run met a memory. Rows are only added, so that searches never wait for each other."""

    _name = "ai.memory.use"
    _description = "AI Memory Use"
    _order = "id"
    _log_access = False

    run_id = fields.Many2one("ai.run", required=True, index=True, ondelete="cascade")
    memory_id = fields.Many2one("ai.memory", required=True, index=True, ondelete="cascade")
    kind = fields.Selection(
        [
            ("used", "Used"),
            ("shown", "Shown"),
            ("saved", "Saved"),
            ("forget", "Forgetting proposed"),
            ("link", "Link proposed"),
        ],
        required=True,
    )
    date = fields.Datetime(required=True)
    is_counted = fields.Boolean()

    @api.model
    def _note(self, run: models.Model, memories: models.Model, kind: str) -> None:
        if memories:
            self.env.cr.execute(
                "INSERT INTO ai_memory_use (run_id, memory_id, kind, date) SELECT %s, unnest(%s), %s, %s",
                [run.id, memories.ids, kind, fields.Datetime.now()],
            )
            run.invalidate_recordset(["memory_use_ids"], flush=False)
