from odoo import fields, models

from .limits import limit


class AiRun(models.Model):
    _inherit = "ai.run"

    tokens = fields.Integer(readonly=True)
    cost = fields.Float("Cost (USD)", digits=(16, 6), readonly=True)

    def _token_budget(self) -> int:
        return int(limit(self.env, "run_tokens"))

    def _cost_budget(self) -> float:
        return limit(self.env, "run_cost")

    def _add_up_usage(self) -> None:
        self.env.cr.execute(
            """UPDATE ai_run SET (tokens, cost) = (SELECT sum(tokens), sum(cost) FROM ai_usage WHERE run_id = ai_run.id)
                WHERE id = %s""",
            [self.id],
        )
        self.invalidate_recordset(["tokens", "cost"], flush=False)
