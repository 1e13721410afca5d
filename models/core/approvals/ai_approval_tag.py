from odoo import fields, models

from .... import compat


class AiApprovalTag(models.Model):
    _name = "ai.approval.tag"
    _inherit = ["ai.rule.source", "ai.checked"]
    _description = "AI Approval Tag"

    name = fields.Char(required=True, translate=True)
    code = fields.Char(required=True, help="The name by which tools carry this tag.")

    _code_unique = compat.Constraint("UNIQUE (code)", "Another tag has this code.")
