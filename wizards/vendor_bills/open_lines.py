"""One table of all the lines that no earlier bill settles, each with a suggested account and tax."""

from collections import defaultdict
from decimal import Decimal
from typing import Any, NamedTuple

from odoo import Command, api, fields, models
from odoo.exceptions import UserError

from ...lib.coding.topics import is_no_cost
from ...lib.coding.wording import split_code, subject_of
from ...models.features.vendor_bills.ai_vendor_rule import CODABLE_ACCOUNTS
from ...models.features.vendor_bills.history import Rates
from ...models.features.vendor_bills.stored_messages import render
from ...models.features.vendor_bills.suggestions import Offer, Suggestions
from ...models.features.vendor_bills.zero_rates import regime_name
from .waiting import lacks_coding, still_waiting, try_again, vendor_of, waiting_reviews

# A vendor with more kinds of line than this gets one row for all those with the same suggestion.
_MAX_ROWS_A_VENDOR = 8


class _Item(NamedTuple):
    review: models.Model
    line: dict[str, Any]
    offer: Offer

    @property
    def suggestion_key(self) -> tuple:
        return self.line["rate"], self.line["regime"], self.line["is_advance"], self.offer.account, self.offer.taxes

    @property
    def wording_key(self) -> tuple:
        code, description = split_code(self.line["label"])
        return code or subject_of(description) or description, *self.suggestion_key


class AiBillOpenLines(models.TransientModel):
    _name = "ai.bill.open.lines"
    _description = "Accounts and Taxes for Waiting Bills"

    name = fields.Char(default=lambda self: self.env._("Accounts and Taxes"))
    row_ids = fields.One2many("ai.bill.open.line", "table_id", "Lines")

    @api.model
    def action_open(self) -> dict[str, Any]:
        # A bill that has waited since an earlier version has no open lines on record.
        unlisted = waiting_reviews(self.env).filtered(lambda one: one.blocker == "coding" and not one.open_lines)
        try_again(unlisted.move_id)
        rows = []
        for company, reviews in waiting_reviews(self.env).filtered(lacks_coding).grouped("company_id").items():
            suggestions = Suggestions(company)
            for vendor, own in sorted(reviews.grouped(vendor_of).items(), key=lambda pair: pair[0].name.casefold()):
                items = [
                    _Item(review, line, offer)
                    for review in own
                    for line, offer in zip(review.open_lines, suggestions.for_lines(review, vendor), strict=True)
                ]
                rows += [self.row_ids._values_for(vendor, group) for group in _as_rows(items)]
        if not rows:
            return self.env["ai.bill.first.coding"].action_open()
        table = self.create({"row_ids": list(map(Command.create, rows))})
        table._follow_main_lines()
        return table._get_records_action(name=self.env._("Accounts and Taxes"))

    @api.onchange("row_ids")
    def _follow_main_lines(self) -> None:
        """A line with no suggestion of its own goes where its vendor's largest line does."""
        for rows in self.row_ids.grouped(lambda row: (row.company_id, row.vendor_id)).values():
            rows = rows.filtered(lambda row: not row.is_no_cost)
            followers = rows.filtered(lambda row: row.account_source in (False, "other_lines"))
            leaders = (rows - followers).filtered(lambda row: row.account_id.internal_group == "expense")
            if main := max(
                leaders or (rows - followers).filtered("account_id"), key=lambda row: row.amount, default=None
            ):
                stale = followers.filtered(lambda row, account=main.account_id: row.account_id != account)
                stale.update({"account_id": main.account_id, "account_source": "other_lines"})

    def action_fill(self) -> dict[str, Any]:
        self.ensure_one()
        coded = self.row_ids.filtered("account_id")
        if not coded:
            raise UserError(self.env._("Choose an account for at least one line."))
        coded._check_taxes()
        choices = defaultdict(list)
        for row in coded:
            for bill_id, line in row.printed_lines:
                choices[bill_id].append({**line, "account": row.account_id.id, "taxes": row.tax_id.ids})
        bills = still_waiting(self.env["account.move"].browse(list(choices)))
        for review in bills.sudo().ai_skills_review_ids:
            # A later choice for the same line wins.
            review.chosen_lines = [*(review.chosen_lines or []), *choices[review.move_id.id]]
        return self.env["ai.bill.first.coding"]._report(try_again(bills))


class AiBillOpenLine(models.TransientModel):
    """One vendor's lines of one wording and rate, on all of its waiting bills."""

    _name = "ai.bill.open.line"
    _description = "Line of Waiting Bills"
    _check_company_auto = True

    table_id = fields.Many2one("ai.bill.open.lines", required=True, ondelete="cascade")
    company_id = fields.Many2one("res.company", required=True, readonly=True)
    vendor_id = fields.Many2one("res.partner", readonly=True)
    # Pairs of a bill's id and one of its open lines.
    printed_lines = fields.Json(readonly=True)
    label = fields.Char("Line", readonly=True)
    amount = fields.Monetary(readonly=True)
    currency_id = fields.Many2one("res.currency", readonly=True)
    printed_tax = fields.Char("Printed", readonly=True)
    is_no_cost = fields.Boolean(readonly=True)

    account_id = fields.Many2one("account.account", check_company=True, domain=CODABLE_ACCOUNTS)
    account_source = fields.Selection(
        [
            ("history", "this vendor's bills"),
            ("other_vendors", "another vendor's bill"),
            ("chart", "the account's name"),
            ("vendor_name", "the vendor's name"),
            ("goods", "looks like goods"),
            ("model", "the model"),
            ("other_lines", "the vendor's main line"),
            ("person", "your choice"),
        ]
    )
    source_bill_id = fields.Many2one("account.move", readonly=True)
    tax_id = fields.Many2one("account.tax", check_company=True, domain="[('id', 'in', fitting_tax_ids)]")
    fitting_tax_ids = fields.Many2many("account.tax", compute="_compute_fitting_tax_ids")
    tax_source = fields.Selection(
        [
            ("history", "this vendor's bills"),
            ("other_vendors", "other vendors' bills"),
            ("chart", "the printed rate"),
            ("regime", "the printed reason"),
            ("abroad", "the vendor is abroad"),
            ("person", "your choice"),
        ]
    )
    rate = fields.Char(readonly=True)
    source = fields.Char("Suggested From", compute="_compute_source")

    @api.depends("rate", "company_id")
    def _compute_fitting_tax_ids(self) -> None:
        for company, rows in self.grouped("company_id").items():
            rates = Rates(company)
            for row in rows:
                rate = Decimal(row.rate or 0)
                row.fitting_tax_ids = rates.purchase_taxes.filtered(
                    lambda tax, rate=rate, of=rates.of: of(tax.ids) == rate
                )

    @api.depends("account_source", "tax_source")
    def _compute_source(self) -> None:
        accounts, taxes = (
            dict(self._fields[name]._description_selection(self.env)) for name in ("account_source", "tax_source")
        )
        for row in self:
            account = accounts.get(row.account_source)
            if row.account_source == "other_vendors":
                account = f"{row.source_bill_id.commercial_partner_id.name}, {row.source_bill_id.name}"
            parts = [
                account and self.env._("Account: %s.", account),
                row.tax_source and self.env._("Tax: %s.", taxes[row.tax_source]),
            ]
            row.source = " ".join(filter(None, parts))

    @api.onchange("account_id")
    def _onchange_account_id(self) -> None:
        self.account_source = "person"

    @api.onchange("tax_id")
    def _onchange_tax_id(self) -> None:
        self.tax_source = "person"

    @api.model
    def _values_for(self, vendor: models.Model, items: list[_Item]) -> dict[str, Any]:
        review, line, offer = max(items, key=lambda item: abs(item.line["amount"]))
        others = len({item.wording_key for item in items}) - 1
        label = line["label"][:200] or self.env._("Items that were not read one by one")
        return {
            "company_id": review.company_id.id,
            "vendor_id": vendor.id,
            "printed_lines": [(item.review.move_id.id, item.line) for item in items],
            "label": self.env._("%(line)s, and %(count)s more", line=label, count=others) if others else label,
            "amount": line["amount"],
            "currency_id": review.move_id.currency_id.id,
            "rate": line["rate"],
            "printed_tax": f"{line['rate']}% {render(self.env, regime_name(line['regime']))}".strip(),
            "is_no_cost": line["is_advance"] or is_no_cost(line["label"]),
            "account_id": offer.account,
            "account_source": offer.account_source,
            "source_bill_id": offer.bill,
            "tax_id": offer.taxes[0] if len(offer.taxes) == 1 else False,
            "tax_source": len(offer.taxes) == 1 and offer.tax_source,
        }

    def _check_taxes(self) -> None:
        for row in self:
            if row.tax_id not in row.fitting_tax_ids and (row.tax_id or Decimal(row.rate)):
                names = {"rate": row.rate, "line": row.label, "vendor": row.vendor_id.name}
                raise UserError(self.env._("Choose a tax of %(rate)s%% for “%(line)s” of %(vendor)s.", **names))


def _as_rows(items: list[_Item]) -> list[list[_Item]]:
    is_many = len({item.wording_key for item in items}) > _MAX_ROWS_A_VENDOR
    rows = defaultdict(list)
    for item in items:
        rows[item.suggestion_key if is_many else item.wording_key].append(item)
    return list(rows.values())
