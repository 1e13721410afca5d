from typing import Any

from odoo import api, fields, models

from ....lib.expectations import ExpectedCall
from .ai_skill_test import parsed_object


class AiSkillTestCall(models.Model):
    _name = "ai.skill.test.call"
    _inherit = ["ai.checked"]
    _description = "Tool Call That an AI Skill Test Expects"
    _order = "id"
    _rec_name = "tool"

    test_id = fields.Many2one("ai.skill.test", required=True, index=True, ondelete="cascade")
    rule = fields.Selection([("made", "Must call"), ("forbidden", "Must not call")], required=True, default="made")
    tool = fields.Selection(lambda self: [(name, name) for name in self.env["ai.toolbox"]._tools()], required=True)
    arguments = fields.Char("With at Least These Arguments", size=2_000, help="JSON. In a text, * stands for anything.")

    @api.constrains("arguments")
    def _check_arguments(self) -> None:
        for call in self:
            call._expected()

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> models.Model:
        calls = super().create(vals_list)
        calls.test_id._forget_results()
        return calls

    def write(self, vals: dict[str, Any]) -> bool:
        earlier = self.test_id
        written = super().write(vals)
        (earlier | self.test_id)._forget_results()
        return written

    def unlink(self) -> bool:
        tests = self.test_id
        deleted = super().unlink()
        tests._forget_results()
        return deleted

    def _expected(self) -> ExpectedCall:
        refusal = self.env._('The arguments of a call must be a JSON object, like {"days": 30}.')
        arguments = parsed_object(self.arguments, refusal)
        return ExpectedCall(self.tool, arguments, self.rule == "forbidden")
