"""A bill's lines: the document's amounts with the vendor's coding."""

from dataclasses import dataclass, replace
from decimal import Decimal
from textwrap import shorten
from typing import Any

from odoo import Command, models

from .... import compat
from ....lib.coding.amounts import Bookable, Price, Steps, bookable, prices
from ....lib.coding.match import Coder, Coding, Gap, Match, Precedent, line_labelled
from ....lib.coding.peers import with_peers
from ....lib.coding.wording import with_code
from ....lib.invoice.values import Invoice, Line, TaxGroup
from .history import History, precedents_in
from .stored_messages import _lt, joined
from .verdict import NeedsReview

MAX_LINES = 2000


@dataclass(frozen=True)
class BillLine:
    label: str
    price: Price
    match: Match
    # As the document prints it.
    amount: Decimal

    def values(self) -> dict[str, Any]:
        return {
            "name": self.label,
            "quantity": float(self.price.quantity),
            "price_unit": float(self.price.unit_price),
            "discount": float(self.price.discount),
            "product_id": self.match.coding.product or False,
            "ai_skills_basis": self.match.basis,
            "ai_skills_source_id": self.match.bill or False,
            **coding_values(self.match.coding),
        }


@dataclass(frozen=True)
class Proposal:
    lines: list[BillLine]
    groups: dict[Decimal, TaxGroup]
    is_itemised: bool


def coding_values(coding: Coding) -> dict[str, Any]:
    values: dict[str, Any] = {"account_id": coding.account, "tax_ids": [Command.set(coding.taxes)]}
    if coding.analytic:
        values["analytic_distribution"] = dict(coding.analytic)
    if compat.DEDUCTIBLE_SHARE and coding.deductible != 100:
        values[compat.DEDUCTIBLE_SHARE] = coding.deductible
    return values


class Proposer:
    def __init__(self, history: History, original: models.Model, choice: models.Model, position: models.Model) -> None:
        """`choice` is a review with a person's account and taxes, and `position` the vendor's fiscal position."""
        self.env, self.history, self.rates = history.env, history, history.rates
        self.original, self.choice, self.position = original, choice, position

    def propose(self, invoice: Invoice, currency: models.Model) -> Proposal:
        """Raises `NeedsReview`."""
        steps, mirrored = self._steps(currency), precedents_in(self.original, self.rates)
        known_rates = {one.rate for one in (*mirrored, *self.history.precedents)} | self._chosen_taxes().keys()
        items = bookable(self._itemised_like_original(invoice, currency), known_rates, steps.amount)
        if items is None:
            raise self._needs_review("new_rate" if known_rates else "no_history", None)
        if not any(line.amount for line in items.lines):
            raise NeedsReview("document", _lt("The document has no amount to book."))
        if len(items.lines) > MAX_LINES:
            raise NeedsReview("document", _lt("The document has more than %s lines.", MAX_LINES))
        matches = self._matches(invoice, items, mirrored)
        taxes = self.env["account.tax"]
        included = {
            ids: any(taxes.browse(ids).flatten_taxes_hierarchy().mapped("price_include"))
            for ids in {match.coding.taxes for match in matches}
        }
        priced = prices(items, [included[match.coding.taxes] for match in matches], steps)
        lines = [
            BillLine(self._label(line, price), price, match, line.amount)
            for line, price, match in zip(items.lines, priced, matches, strict=True)
        ]
        if invoice.rounding:
            largest = max(lines, key=lambda line: abs(line.amount)).match.coding
            match = Match(Coding(largest.account, analytic=largest.analytic), "rounding")
            lines.append(BillLine(self.env._("Rounding"), Price(Decimal(1), invoice.rounding), match, invoice.rounding))
        return Proposal(lines, items.groups, items.is_itemised)

    def _itemised_like_original(self, invoice: Invoice, currency: models.Model) -> Invoice:
        """A storno of a whole bill has that bill's lines, even where its own table is not proven."""
        original = self.original
        if invoice.lines or invoice.kind != "credit_note" or original.currency_id != currency:
            return invoice
        lines = [
            line_labelled(line.name or "", self.rates.of(line.tax_ids.ids), _decimal(line.price_subtotal))
            for line in original._ai_skills_product_lines()
        ]
        is_whole = sum(line.amount for line in lines) == invoice.net and _decimal(original.amount_tax) == invoice.tax
        return replace(invoice, lines=lines, prices_include_tax=False) if is_whole else invoice

    def _matches(self, invoice: Invoice, items: Bookable, mirrored: list[Precedent]) -> list[Match]:
        found = with_peers(items.lines, Coder(self.history.precedents).code(items.lines), self.history.of_others)
        for index, match in enumerate(Coder(mirrored).code(items.lines) if mirrored else []):
            if invoice.kind == "credit_note" or items.lines[index].role == "advance_deduction":
                if isinstance(match, Match):
                    found[index] = replace(match, basis="original")
                elif match != "new_rate":
                    found[index] = match
        usable: dict[tuple[Match | Gap, Decimal | None], Match] = {}
        for line, match in zip(items.lines, found, strict=True):
            if line.amount and (match, line.tax_rate) not in usable:
                usable[match, line.tax_rate] = self._usable(match, line)
        # A free line costs nothing wherever it goes.
        first = next(iter(usable.values()))
        free = Match(replace(first.coding, product=None), "other_lines", first.bill)
        return [usable.get((match, line.tax_rate), free) for line, match in zip(items.lines, found, strict=True)]

    def _usable(self, match: Match | Gap, line: Line) -> Match:
        try:
            if isinstance(match, Match):
                return self._as_of_today(match, line)
            raise self._needs_review(match, line)
        except NeedsReview:
            if not self.choice:
                raise
        taxes = (self._chosen_taxes() or {Decimal(0): ()}).get(line.tax_rate or Decimal(0))
        if taxes is None:
            raise NeedsReview("coding", _lt("None of the chosen taxes charges %s%%.", _percent(line.tax_rate)))
        return Match(Coding(self.choice.chosen_account_id.id, taxes), "person")

    def _chosen_taxes(self) -> dict[Decimal, tuple[int, ...]]:
        return {self.rates.of((tax_id,)): (tax_id,) for tax_id in self.choice.chosen_tax_ids.ids}

    def _as_of_today(self, match: Match, line: Line) -> Match:
        """Under the vendor's present fiscal position, and without what has been archived since."""
        env, coding = self.env, match.coding
        account, taxes = env["account.account"].browse(coding.account), env["account.tax"].browse(coding.taxes)
        if self.position and self.position != env["account.move"].browse(match.bill).fiscal_position_id:
            account, taxes = self.position.map_account(account), self.position.map_tax(taxes) or taxes
            if self.rates.of(taxes.ids) != line.tax_rate:
                reason = _lt(
                    "The document charges %(rate)s%%, which does not fit the fiscal position “%(position)s”.",
                    rate=_percent(line.tax_rate),
                    position=self.position.name,
                )
                raise NeedsReview("coding", reason)
        retired = [tax.name for tax in taxes if not tax.active]
        if not account.filtered_domain([compat.USABLE_ACCOUNT]):
            retired.append(account.display_name)
        if retired:
            raise NeedsReview("coding", _lt("This vendor's earlier bills use “%s”, which is archived.", retired[0]))
        product = env["product.product"].browse(coding.product).filtered("active")
        coding = replace(coding, account=account.id, taxes=tuple(sorted(taxes.ids)), product=product.id or None)
        return replace(match, coding=coding)

    def _needs_review(self, gap: Gap, line: Line | None) -> NeedsReview:
        names = {"vendor": self.history.contacts[0].name, "rate": _percent(line.tax_rate if line else None)}
        what = (
            _lt("“%s”", shorten(line.description, 80, placeholder="…"))
            if line and line.description
            else _lt("this invoice")
        )
        if gap == "no_history":
            reason = _lt("%s has no posted bill to learn from. Choose the account and tax once.", names["vendor"])
        elif line is None:
            unknown = _lt("The document states no tax rate, and none that this vendor has used gives its tax.")
            reason = joined([unknown, _lt("Choose the tax that does, or enter the lines by hand.")])
        elif gap == "new_rate":
            reason = _lt("No earlier bill of %(vendor)s has a tax of %(rate)s%%. Choose the tax.", **names)
        elif gap == "taxes_differ":
            reason = _lt(
                "Earlier bills don't settle which %(rate)s%% tax applies to %(what)s.", rate=names["rate"], what=what
            )
        else:
            reason = _lt("This vendor's bills go to several accounts, and none is clearly the one for %s.", what)
        return NeedsReview("coding", reason)

    def _label(self, line: Line, price: Price) -> str:
        label = with_code(line.product_code, line.description.strip())
        if not label:
            return self.env._("Items taxed at %s%%", _percent(line.tax_rate))
        if price.quantity != line.quantity and line.unit_price is not None:
            return f"{label} ({line.quantity:f} × {line.unit_price:f})"
        return label

    def _steps(self, currency: models.Model) -> Steps:
        fields = self.env["account.move.line"]._fields
        digits = (fields[name].get_digits(self.env) for name in ("quantity", "price_unit", "discount"))
        return Steps(_decimal(currency.rounding), *(Decimal(10) ** -(kept[1] if kept else 6) for kept in digits))


def _decimal(amount: float) -> Decimal:
    return Decimal(f"{amount:.6f}").normalize()


def _percent(rate: Decimal | None) -> str:
    return f"{(rate or Decimal(0)).normalize():f}"
