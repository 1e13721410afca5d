"""Where a bill line's coding came from, and whether a person has corrected it."""

from odoo import fields, models
from odoo.tools import SQL

from .nav import is_synced
from .snapshot import CODING_FIELDS, LINE_FIELDS


class AccountMoveLine(models.Model):
    _inherit = "account.move.line"

    ai_skills_source_id = fields.Many2one(
        "account.move", "Learnt From", readonly=True, copy=False, index="btree_not_null"
    )
    ai_skills_basis = fields.Selection(
        [
            ("order", "The purchase order"),
            ("product", "The product's account"),
            ("rule", "The vendor's rule"),
            ("code", "Same product code"),
            ("wording", "Similar wording"),
            ("agreement", "All earlier lines agree"),
            ("split", "Split as on the last two bills"),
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
    ai_skills_regime = fields.Char("Printed Reason for No Tax", readonly=True, copy=False)
    ai_skills_kind = fields.Selection(
        [("advance", "Advance"), ("possible_asset", "Possible fixed asset")], "Read As", readonly=True, copy=False
    )
    ai_skills_corrected_at = fields.Integer(
        "Order of Correction",
        readonly=True,
        copy=False,
        help="Drawn from the lines' own ids, so it tells which lines and corrections came before this correction.",
    )

    def write(self, vals: dict) -> bool:
        if vals.get("move_id") and not self.env.su and self.move_id._ai_skills_is_only_agent():
            # Record rules look at where a line is, and not at where it goes.
            self.move_id.browse(vals["move_id"]).check_access("write")
        if vals.keys().isdisjoint(LINE_FIELDS) or self.env.context.get("skip_is_manually_modified"):
            return super().write(vals)
        # Odoo marks a bill as edited only when the edit passes through the bill, and not from a list of items.
        bills = self.filtered(
            lambda line: line.parent_state == "draft" and (line.is_imported or is_synced(line.move_id))
        ).move_id
        bills.filtered(lambda bill: not bill.is_manually_modified).is_manually_modified = True
        recoded = self.filtered(lambda line: line.display_type == "product" and line.move_type == "in_invoice")
        before = {line: line._ai_skills_coding() for line in recoded if not vals.keys().isdisjoint(CODING_FIELDS)}
        result = super().write(vals)
        if corrected := [line.id for line, coding in before.items() if line._ai_skills_coding() != coding]:
            ((now,),) = self.env.execute_query(SQL("SELECT nextval('account_move_line_id_seq')"))
            self.browse(corrected).ai_skills_corrected_at = now
        return result

    def _ai_skills_coding(self) -> list:
        return [self[name] for name in CODING_FIELDS]

    def _ai_skills_links(self) -> dict:
        """Extend this to give the further values that a fill writes, where the line has them. Undo restores them."""
        return {}
