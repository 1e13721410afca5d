from odoo import api, fields, models


class AiAssistantSkill(models.Model):
    _inherit = "ai.assistant.skill"

    approval_mode = fields.Selection(
        [("policy", "Follow policy"), ("always", "Always require"), ("never", "Never require")],
        "Approval",
        required=True,
        default="policy",
        help="“Never require” lifts neither a deny nor a sensitive action.",
    )
    approver_id = fields.Many2one(
        "res.users", domain=[("share", "=", False)], help="Decides on this skill's requests, ahead of any policy."
    )


class AiAssistant(models.Model):
    _inherit = "ai.assistant"

    @api.ondelete(at_uninstall=False)
    def _unlink_except_in_policy(self) -> None:
        self.env["ai.approval.policy"]._check_not_named("assistant_ids", self)
