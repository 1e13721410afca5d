"""A person's standing order for a vendor's lines, which goes before what earlier bills teach."""

from odoo import api, fields, models
from odoo.exceptions import ValidationError
from odoo.tools import float_compare

from .... import compat
from ....lib.coding.wording import has_words
from ....lib.words import words_of
from .history import Rates

CODABLE_ACCOUNTS = [
    compat.USABLE_ACCOUNT,
    ("account_type", "not in", ("asset_receivable", "liability_payable", "off_balance")),
]


class AiVendorRule(models.Model):
    _name = "ai.vendor.rule"
    _description = "Vendor's Coding Rule"
    _inherit = "analytic.mixin"
    _order = "sequence, id"
    _rec_name = "wording"
    _check_company_auto = True

    sequence = fields.Integer(default=10)
    partner_id = fields.Many2one("res.partner", "Vendor", required=True, index=True, ondelete="cascade")
    company_id = fields.Many2one("res.company", required=True, default=lambda self: self.env.company)
    wording = fields.Char(
        "Line Contains", help="Words or a product code, in any order and letter case. Empty for all other lines."
    )
    share = fields.Float(
        "Share (%)", default=100, digits=(5, 2), help="To split a line, give the same wording several rules."
    )
    account_id = fields.Many2one(
        "account.account", required=True, check_company=True, domain=CODABLE_ACCOUNTS, ondelete="cascade"
    )
    tax_ids = fields.Many2many(
        "account.tax",
        string="Taxes",
        check_company=True,
        domain=[("type_tax_use", "=", "purchase")],
        context={"active_test": False},
        help="At most one for each printed rate. A reverse charge goes with 0%. For other rates, history decides.",
    )

    _share_range = compat.Constraint("CHECK (share > 0 AND share <= 100)", "A share is above 0% and at most 100%.")

    @api.constrains("tax_ids")
    def _check_one_tax_a_rate(self) -> None:
        for rule in self:
            rates = Rates(rule.company_id)
            if len({rates.of(tax.ids) for tax in rule.tax_ids}) < len(rule.tax_ids):
                raise ValidationError(self.env._("Give a rule only one tax for each rate."))

    def _by_wording(self) -> list[models.Model]:
        return list(self.grouped(lambda rule: (rule.company_id, frozenset(words_of(rule.wording or "")))).values())

    def _is_whole(self) -> bool:
        return not float_compare(sum(self.mapped("share")), 100, precision_digits=2)

    def _for_label(self, label: str) -> models.Model:
        """The rules of the first wording that the label has, or else those without a wording."""
        fitting = [rules for rules in self._by_wording() if has_words(label, rules[0].wording or "")]
        return min(fitting, key=lambda rules: not words_of(rules[0].wording or ""), default=self.browse())
