from odoo import fields, models

from .snapshot import LINE_FIELDS


class AccountMoveLine(models.Model):
    _inherit = "account.move.line"

    ai_skills_source_id = fields.Many2one(
        "account.move", "Learnt From", readonly=True, copy=False, index="btree_not_null"
    )
    ai_skills_basis = fields.Selection(
        [
            ("code", "Same product code"),
            ("wording", "Similar wording"),
            ("agreement", "All earlier lines agree"),
            ("other_vendors", "Similar wording at other vendors"),
            ("other_lines", "Follows the other lines"),
            ("original", "Mirrors the cited bill"),
            ("person", "Chosen by a person"),
            ("rounding", "The document's rounding"),
        ],
        "Coded By",
        readonly=True,
        copy=False,
    )

    def write(self, vals: dict) -> bool:
        if vals.get("move_id") and not self.env.su and self.move_id._ai_skills_is_only_agent():
            # Record rules look at where a line is, and not at where it goes.
            self.move_id.browse(vals["move_id"]).check_access("write")
        # Odoo marks a bill as edited only when the edit passes through the bill, and not from a list of items.
        if not vals.keys().isdisjoint(LINE_FIELDS) and not self.env.context.get("skip_is_manually_modified"):
            bills = self.filtered(lambda line: line.is_imported and line.parent_state == "draft").move_id
            bills.filtered(lambda bill: not bill.is_manually_modified).is_manually_modified = True
        return super().write(vals)
