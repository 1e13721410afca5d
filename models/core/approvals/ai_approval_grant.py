from odoo import api, fields, models

from ..runs.calls import Call


class AiApprovalGrant(models.Model):
    """A remembered “Always allow”. Only an approval makes one, and deleting it revokes it."""

    _name = "ai.approval.grant"
    _description = "AI Standing Permission"
    _order = "id desc"

    name = fields.Char("Always Allowed", compute="_compute_name")
    user_id = fields.Many2one("res.users", required=True, index=True, ondelete="cascade")
    tool = fields.Char(required=True)
    skill_id = fields.Many2one("ai.skill", ondelete="cascade", help="The skill, if the call executes one.")

    @api.depends("tool", "skill_id")
    def _compute_name(self) -> None:
        for grant in self:
            grant.name = grant.skill_id.name or self.env["ai.toolbox"]._label_of(grant.tool)

    def action_revoke(self) -> None:
        self.unlink()

    @api.model
    def _covers(self, call: Call) -> bool:
        skill = call.findings.skill
        return bool(self._matching(call.run.user_id.id, call.tool.name, skill.id if skill else False))

    @api.model
    def _remember(self, user_id: int, tool: str, skill_id: int) -> None:
        if not self._matching(user_id, tool, skill_id):
            self.sudo().create({"user_id": user_id, "tool": tool, "skill_id": skill_id})

    def _matching(self, user_id: int, tool: str, skill_id: int) -> models.Model:
        return self.sudo().search([("user_id", "=", user_id), ("tool", "=", tool), ("skill_id", "=", skill_id)])
