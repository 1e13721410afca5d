"""A request that waits for a policy's approvers follows them as they come and go."""

from typing import Any

from odoo import api, fields, models


class AiApproval(models.Model):
    _inherit = "ai.approval"

    follows_policy = fields.Boolean(help="Its policy names the approvers, and no assistant has named another.")

    @api.model
    def _renew_approvers(self) -> None:
        waiting = self._as_system().search([("state", "=", "pending"), ("follows_policy", "=", True)])
        for approval in waiting.filtered("policy_id"):
            named, fallback = approval.policy_id._named_approvers(), approval.company_id.ai_skills_fallback_approver_id
            approval._hand_to(approval._able(named) or approval._able(fallback))


class AiApprovalPolicy(models.Model):
    _inherit = "ai.approval.policy"

    def write(self, vals: dict[str, Any]) -> bool:
        written = super().write(vals)
        if vals.keys() & {"approver_id", "approver_group_id"}:
            self.env["ai.approval"]._renew_approvers()
        return written


class ResUsers(models.Model):
    _inherit = "res.users"

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> models.Model:
        users = super().create(vals_list)
        if not all(users.sudo().mapped("share")):
            self.env["ai.approval"]._renew_approvers()
        return users

    def write(self, vals: dict[str, Any]) -> bool:
        written = super().write(vals)
        # On Odoo 18, the form has a field for each group.
        if any("group" in name or name in ("active", "company_ids", "role") for name in vals):
            self.env["ai.approval"]._renew_approvers()
        return written


class ResGroups(models.Model):
    _inherit = "res.groups"

    def write(self, vals: dict[str, Any]) -> bool:
        written = super().write(vals)
        if any("user" in name or "implied" in name for name in vals):
            self.env["ai.approval"]._renew_approvers()
        return written
