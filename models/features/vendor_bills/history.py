"""How a vendor's earlier bills were coded."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal

from odoo import models
from odoo.tools import SQL

from .... import compat
from ....lib.coding.topics import names_an_advance
from ....lib.coding.values import Coding, Precedent

MAX_BILLS, MAX_LINES = 40, 2000
_MAX_OF_OTHERS = 200
_PROBE = 1_000_000


class Rates:
    """What a vendor charges under a set of taxes, in percent. A reverse charge comes to 0."""

    def __init__(self, company: models.Model) -> None:
        self.company = company
        self._known: dict[tuple[int, ...], Decimal] = {(): Decimal(0)}

    def of(self, ids: Iterable[int]) -> Decimal:
        tax_ids = tuple(sorted(ids))
        if tax_ids not in self._known:
            taxes = self.company.env["account.tax"].browse(tax_ids)
            # What `compute_all` starts with. It goes on to accounts and tags, at several times the cost.
            totals = taxes._get_tax_details(_PROBE, 1, special_mode="total_excluded")
            rate = round(100 * (totals["total_included"] - totals["total_excluded"]) / _PROBE, 4)
            self._known[tax_ids] = Decimal(f"{rate or 0:g}")
        return self._known[tax_ids]

    def of_purchase_taxes(self) -> set[Decimal]:
        return {self.of(tax.ids) for tax in self.purchase_taxes}

    @cached_property
    def purchase_taxes(self) -> models.Model:
        taxes = self.company.env["account.tax"]
        usable = [("type_tax_use", "=", "purchase"), ("active", "=", True)]
        taxes = taxes.search([*taxes._check_company_domain(self.company), *usable])
        # In one go, or `of` would ask for each tax's repartition lines.
        taxes.invoice_repartition_line_ids.mapped("factor")
        return taxes


class History:
    def __init__(self, contacts: models.Model, rates: Rates, before: models.Model | None = None) -> None:
        """With `before`, as it was when that bill came."""
        self.env, self.contacts, self.rates, self.before = contacts.env, contacts, rates, before

    @cached_property
    def bills(self) -> models.Model:
        """Newest first."""
        if not self.contacts:
            return self.env["account.move"]
        return self._posted(("commercial_partner_id", "in", self.contacts.ids), "invoice_date desc, id desc", MAX_BILLS)

    @cached_property
    def precedents(self) -> list[Precedent]:
        return precedents_in(self.bills, self.rates, only_standing=True)

    def of_others(self) -> list[Precedent]:
        """From the company's latest bills of other vendors."""
        return self._of_others

    @cached_property
    def _of_others(self) -> list[Precedent]:
        bills = self._posted(("commercial_partner_id", "not in", self.contacts.ids), "id desc", _MAX_OF_OTHERS)
        return precedents_in(bills, self.rates, only_standing=True)

    def _posted(self, whose: tuple, order: str, limit: int) -> models.Model:
        domain: list = [
            whose,
            ("move_type", "=", "in_invoice"),
            ("state", "=", "posted"),
            ("company_id", "in", self.env.company.sudo().parent_ids.ids),
        ]
        if before := self.before:
            day = before.invoice_date
            domain += [("invoice_date", "<=", day), "|", ("invoice_date", "<", day), ("id", "<", before.id)]
        fetched = ["name", "ref", "invoice_date", "currency_id", "fiscal_position_id", "amount_untaxed"]
        return self.env["account.move"].search_fetch(domain, fetched, order=order, limit=limit)

    @property
    def date_order(self) -> Literal["dmy", "mdy"] | None:
        """How the vendor's documents were last proven to write their dates."""
        if not self.contacts:
            return None
        self.env["ai.bill.review"].flush_model(["vendor_id", "date_order"])
        query = SQL(
            """SELECT date_order FROM ai_bill_review WHERE vendor_id IN %s AND date_order IS NOT NULL
                ORDER BY id DESC LIMIT 1""",
            tuple(self.contacts.ids),
        )
        return next((order for (order,) in self.env.execute_query(query)), None)


def precedents_in(bills: models.Model, rates: Rates, only_standing: bool = False) -> list[Precedent]:
    """The lines of bills that the caller has found, and so may read. Standing bills are not reversed or excluded."""
    if not bills:
        return []
    bills.env["account.move.line"].flush_model()
    bills.flush_model()
    standing = SQL(
        """bill.ai_skills_no_history IS NOT TRUE AND bill.payment_state IS DISTINCT FROM 'reversed' AND NOT EXISTS (
               SELECT FROM account_move storno WHERE storno.reversed_entry_id = bill.id AND storno.state = 'posted'
                  AND storno.amount_total = bill.amount_total)"""
    )
    query = SQL(
        """SELECT bill.id AS bill, place.age, line.id, line.name, line.account_id, line.product_id, line.price_subtotal,
                  line.analytic_distribution, %s AS deductible, line.ai_skills_basis AS basis,
                  line.ai_skills_regime AS regime, line.ai_skills_kind = 'advance' AS is_advance,
                  line.ai_skills_corrected_at AS corrected_at,
                  EXISTS (SELECT FROM ai_bill_review WHERE move_id = bill.id AND outcome != 'merged') AS was_read,
                  CASE WHEN account.account_type IN ('asset_current', 'asset_non_current', 'asset_prepayments')
                       THEN account.name->>'en_US' END AS asset_account,
                  ARRAY(SELECT account_tax_id FROM account_move_line_account_tax_rel
                         WHERE account_move_line_id = line.id ORDER BY 1) AS taxes
             FROM unnest(%s) WITH ORDINALITY AS place (id, age)
             JOIN account_move bill ON bill.id = place.id
             JOIN account_move_line line ON line.move_id = bill.id
             JOIN account_account account ON account.id = line.account_id
            WHERE line.display_type = 'product' AND line.price_subtotal != 0
              AND line.ai_skills_basis IS DISTINCT FROM 'rounding' AND %s
            ORDER BY place.age, line.id LIMIT %s""",
        SQL.identifier("line", compat.DEDUCTIBLE_SHARE) if compat.DEDUCTIBLE_SHARE else SQL("NULL"),
        bills.ids,
        standing if only_standing else SQL("TRUE"),
        MAX_LINES,
    )
    return [_precedent(row, rates) for row in bills.env.execute_query_dict(query)]


def _precedent(row: dict[str, Any], rates: Rates) -> Precedent:
    analytic = tuple(sorted((row["analytic_distribution"] or {}).items()))
    deductible = 100 if row["deductible"] is None else row["deductible"]
    is_typed, label = row["basis"] is None, row["name"] or ""
    # Typing a line in place of ours, or where we could not code one, corrects us too.
    is_chosen = row["basis"] == "person" or (is_typed and row["was_read"])
    return Precedent(
        row["bill"],
        row["age"],
        label,
        rates.of(row["taxes"]),
        Coding(row["account_id"], tuple(row["taxes"]), row["product_id"], analytic, deductible),
        amount=Decimal(str(row["price_subtotal"])),
        regime=row["regime"],
        is_advance=bool(row["asset_account"])
        and bool(row["is_advance"] or names_an_advance(label) or (is_typed and names_an_advance(row["asset_account"]))),
        decided_at=row["corrected_at"] or (row["id"] if is_typed or is_chosen else 0),
        is_correction=bool(row["corrected_at"] or is_chosen),
    )
