from odoo import fields, models

from ....lib.hooks import hook


class AiRun(models.Model):
    _inherit = "ai.run"

    kind = fields.Selection(selection_add=[("test", "Test of a skill")], ondelete={"test": "cascade"})
    origin = fields.Selection(selection_add=[("test", "Test")], ondelete={"test": "cascade"})
    test_result_ids = fields.One2many("ai.skill.test.result", "run_id", groups=fields.NO_ACCESS)

    def _advance_test(self) -> None:
        if self.test_result_ids:
            self.test_result_ids._advance()
        else:
            self._end("stopped")

    @hook("ended")
    def _close_test_result(self) -> None:
        if self.kind == "test":
            self.test_result_ids._close()
