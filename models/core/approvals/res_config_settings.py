from odoo import api, fields, models
from odoo.exceptions import ValidationError

DEFAULT_EXPIRY_DAYS = 7
MAX_EXPIRY_DAYS = 365
MAX_RETENTION_DAYS = 36_500


class ResCompany(models.Model):
    _inherit = "res.company"

    ai_skills_fallback_approver_id = fields.Many2one("res.users", "Fallback Approver", domain=[("share", "=", False)])


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_fallback_approver_id = fields.Many2one(
        related="company_id.ai_skills_fallback_approver_id", readonly=False
    )
    ai_skills_approval_days = fields.Integer(
        "Days Until a Request Expires", default=DEFAULT_EXPIRY_DAYS, config_parameter="ai_skills.approval_days"
    )
    ai_skills_audit_days = fields.Integer("Days to Keep the Audit Log", config_parameter="ai_skills.audit_days")
    ai_skills_audit_reads = fields.Boolean("Audit Reading Too", config_parameter="ai_skills.audit_reads")

    @api.constrains("ai_skills_approval_days", "ai_skills_audit_days")
    def _check_ai_skills_days(self) -> None:
        for settings in self:
            if not 1 <= settings.ai_skills_approval_days <= MAX_EXPIRY_DAYS:
                raise ValidationError(self.env._("A request expires after 1 to %s days.", MAX_EXPIRY_DAYS))
            if not 0 <= settings.ai_skills_audit_days <= MAX_RETENTION_DAYS:
                raise ValidationError(
                    self.env._("Keep the audit log for up to %s days, or enter 0 to keep it all.", MAX_RETENTION_DAYS)
                )
