"""A vendor's coding rules, and indexed keys by which it is found however its name and numbers are spelt."""

import re

from odoo import api, fields, models
from odoo.exceptions import ValidationError

from ....lib.invoice.identifiers import bank_key, tax_key
from ....lib.invoice.names import spelling_key

GROUP_VAT = "l10n_hu_group_vat"


def tax_digits(number: str) -> str:
    """Equal for one number with and without its country, and now and then for two numbers."""
    return re.sub(r"\D", "", tax_key(number))[:8]


class ResPartner(models.Model):
    _inherit = "res.partner"

    ai_skills_name_key = fields.Char(compute="_compute_ai_skills_keys", store=True, index="btree_not_null")
    ai_skills_tax_key = fields.Char(compute="_compute_ai_skills_keys", store=True, index="btree_not_null")
    ai_skills_group_key = fields.Char(compute="_compute_ai_skills_keys", store=True, index="btree_not_null")
    ai_skills_rule_ids = fields.One2many(
        "ai.vendor.rule",
        "partner_id",
        "Coding Rules",
        groups="account.group_account_invoice,account.group_account_readonly",
    )

    @api.constrains("ai_skills_rule_ids")
    def _check_ai_skills_shares(self) -> None:
        """Here and not on the rule, since the form saves a split's rules one by one."""
        for partner in self.sudo():
            for rules in partner.ai_skills_rule_ids._by_wording():
                if not rules._is_whole():
                    wording = rules[0].wording or self.env._("all other lines")
                    raise ValidationError(self.env._("The shares for “%s” must add up to 100%%.", wording))

    @api.depends(lambda self: [name for name in ("name", "vat", GROUP_VAT) if name in self._fields])
    def _compute_ai_skills_keys(self) -> None:
        for partner in self:
            partner.ai_skills_name_key = spelling_key(partner.name or "")[:200] or False
            partner.ai_skills_tax_key = tax_digits(partner.vat or "") or False
            partner.ai_skills_group_key = tax_digits(partner._ai_skills_group_vat()) or False

    def _ai_skills_group_vat(self) -> str:
        return (GROUP_VAT in self._fields and self[GROUP_VAT]) or ""

    def _ai_skills_tax_numbers(self) -> list[str]:
        """Its own, then its VAT group's. Odoo's "/" for none is none."""
        return [number for number in (self.vat or "", self._ai_skills_group_vat()) if tax_digits(number)]


class ResPartnerBank(models.Model):
    _inherit = "res.partner.bank"

    ai_skills_key = fields.Char(compute="_compute_ai_skills_key", store=True, index=True)

    @api.depends("acc_number")
    def _compute_ai_skills_key(self) -> None:
        for account in self:
            account.ai_skills_key = bank_key(account.acc_number or "")
