"""What time does to memories. Nothing here deletes one."""

from odoo import api, fields, models

from .ai_memory import REVIEW_PERIOD

# A memory's weight in a search falls by a step for each period in which nobody has used it.
IDLE_DAYS, VIGOUR_STEP, MIN_VIGOUR = 90, 0.1, 0.6
USES_TO_KEEP, USES_TO_SHARE = 5, 10
ARCHIVED_AT_ONCE = 2_000


class AiMemory(models.Model):
    _inherit = "ai.memory"

    use_count = fields.Integer("Times Used", readonly=True, copy=False, aggregator=None)
    last_used_date = fields.Datetime("Last Used", readonly=True, copy=False)
    vigour = fields.Float(default=1, readonly=True, copy=False, aggregator=None)
    suggestion = fields.Selection([("keep", "Keep as a fact"), ("share", "Share")], readonly=True, copy=False)

    def action_mark_reviewed(self) -> None:
        self.review_date = fields.Date.today() + REVIEW_PERIOD

    def action_keep_as_fact(self) -> None:
        self.memory_type = "semantic"
        self.sudo().suggestion = False

    @api.model
    def _maintain(self) -> None:
        """The cron's entry."""
        self.env.flush_all()
        self._count_uses()
        self._weigh()
        self._suggest()
        self.invalidate_model()
        expired = [("memory_type", "=", "working"), ("expiry_date", "<=", fields.Datetime.now())]
        memories = self.search(expired, limit=ARCHIVED_AT_ONCE)
        memories.memory_type = "archive"
        if len(memories) == ARCHIVED_AT_ONCE:
            self.env.ref("ai_skills.cron_maintain_memories")._trigger()

    def _count_uses(self) -> None:
        self.env.cr.execute(
            """WITH counted AS (UPDATE ai_memory_use SET is_counted = true
                                 WHERE kind = 'used' AND is_counted IS NOT TRUE RETURNING memory_id, date)
               UPDATE ai_memory SET use_count = coalesce(use_count, 0) + uses, last_used_date = latest
                 FROM (SELECT memory_id, count(*) AS uses, max(date) AS latest FROM counted GROUP BY 1) AS sums
                WHERE id = memory_id"""
        )
        # A lone call of a memory tool keeps no text, so there is nothing to erase from it later.
        self.env.cr.execute(
            """DELETE FROM ai_memory_use USING ai_run
                WHERE ai_run.id = run_id AND ai_run.kind = 'tool' AND starts_with(ai_run.tool, 'memory_')"""
        )
        self.env["ai.memory.use"].invalidate_model()

    def _weigh(self) -> None:
        self.env.cr.execute(
            """UPDATE ai_memory SET vigour = due
                 FROM (SELECT id, greatest(%s, 1 - %s * ((%s - greatest(last_used_date, create_date)::date) / %s))
                         FROM ai_memory WHERE shelf IS NOT NULL) AS weights(memory_id, due)
                WHERE id = memory_id AND vigour IS DISTINCT FROM due::float""",
            [MIN_VIGOUR, VIGOUR_STEP, fields.Date.today(), IDLE_DAYS],
        )

    def _suggest(self) -> None:
        """To the owner only: an administrator learns of a private memory when its owner asks to share it."""
        self.env.cr.execute(
            """UPDATE ai_memory SET suggestion = due
                 FROM (SELECT id, CASE WHEN memory_type <> 'semantic' THEN 'keep'
                                       WHEN scope IN ('user', 'agent') AND use_count >= %s AND is_standing IS NOT TRUE
                                        AND NOT EXISTS (SELECT FROM ai_memory_promotion WHERE memory_id = ai_memory.id)
                                       THEN 'share' END
                         FROM ai_memory WHERE shelf IS NOT NULL AND use_count >= %s) AS suggested(memory_id, due)
                WHERE id = memory_id AND suggestion IS DISTINCT FROM due""",
            [USES_TO_SHARE, USES_TO_KEEP],
        )
