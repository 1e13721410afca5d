from odoo import fields, models

from .... import compat


class AiCloseItem(models.Model):
    """A row of the close for which entries were drafted, or that a person has skipped. Only code writes it."""

    _name = "ai.close.item"
    _description = "Accrual or Deferral"

    company_id = fields.Many2one("res.company", required=True, ondelete="cascade")
    key = fields.Char(required=True, help="Like vendor/7/2026-12-31, order/12/2026-12-31 or bill/40.")
    name = fields.Char(required=True)
    basis = fields.Char(help="Stands for the facts from which its entries were last drafted.")
    is_skipped = fields.Boolean()
    entry_ids = fields.One2many("account.move", "ai_skills_close_item_id")

    _key_unique = compat.Constraint("UNIQUE (company_id, key)", "A row of the close is recorded once.")


class AccountMove(models.Model):
    _inherit = "account.move"

    ai_skills_close_item_id = fields.Many2one(
        "ai.close.item",
        "Accrual or Deferral",
        readonly=True,
        copy=False,
        index="btree_not_null",
        groups="account.group_account_invoice,account.group_account_readonly",
    )
