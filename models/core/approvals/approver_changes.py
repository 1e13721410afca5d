"""A waiting request follows its approvers as they come and go."""

from typing import Any

from odoo import SUPERUSER_ID, api, models


class AiApproval(models.Model):
    _inherit = "ai.approval"

    @api.model
    def _renew_approvers(self) -> None:
        may_change = ["|", ("follows_policy", "=", True), ("approver_ids", "not any", [("active", "=", True)])]
        for approval in self._as_system().search([("state", "=", "pending"), *may_change]):
            if approval.approver_ids == approval.user_id and not (
                approval.user_id.active or approval.user_id.id == SUPERUSER_ID
            ):
                approval._withdraw(self.env._("The requester has been archived, so nothing was done."))
                continue
            named, fallback = approval.policy_id._named_approvers(), approval.company_id.ai_skills_fallback_approver_id
            users = approval._able(named) or approval._able(fallback)
            # Without a policy, only the archived approver's name tells whose it is once they are back or replaced.
            if users or approval.policy_id:
                approval._hand_to(users)


class ResCompany(models.Model):
    _inherit = "res.company"

    def write(self, vals: dict[str, Any]) -> bool:
        written = super().write(vals)
        if "ai_skills_fallback_approver_id" in vals:
            self.env["ai.approval"]._renew_approvers()
        return written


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
