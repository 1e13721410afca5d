"""A bill's lines: the document's amounts with the vendor's coding."""

from collections import defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from odoo import Command, api, models

from .... import compat
from ....lib.coding.amounts import Bookable, Price, Steps, bookable, prices, with_quantity
from ....lib.coding.match import line_labelled
from ....lib.coding.splits import divide
from ....lib.coding.values import Coding, Match
from ....lib.coding.wording import with_code
from ....lib.invoice.values import Invoice, Line, TaxGroup
from .line_coding import LineCoder, OpenLine, percent
from .service_periods import period_values
from .stored_messages import _lt
from .verdict import NeedsReview

MAX_LINES = 2000
# Odoo takes some 15 CPU seconds to write so many, and a bill must be written whole. More are summed up.
MAX_WRITTEN_LINES = 1000


@dataclass(frozen=True)
class BillLine:
    label: str
    price: Price
    match: Match
    printed: Line
    is_advance: bool = False

    @property
    def amount(self) -> Decimal:
        """As the document prints it."""
        return self.printed.amount

    def values(self) -> dict[str, Any]:
        return {
            "name": self.label,
            "quantity": float(self.price.quantity),
            "price_unit": float(self.price.unit_price),
            "discount": float(self.price.discount),
            "product_id": self.match.coding.product or False,
            "ai_skills_basis": self.match.basis,
            "ai_skills_source_id": self.match.bill or False,
            "ai_skills_regime": self.printed.regime or False,
            "ai_skills_kind": self.is_advance and "advance",
            **period_values(self.printed.period),
            **coding_values(self.match.coding),
            **dict(self.match.links),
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


def propose(invoice: Invoice, currency: models.Model, coder: LineCoder) -> Proposal:
    """Raises `NeedsReview`."""
    env, steps = currency.env, steps_of(currency)
    items = _items_of(invoice, currency, coder)
    matches, open_lines = coder.code(items.lines)
    if open_lines:
        raise NeedsReview("coding", open_lines[0].reason)
    # A split goes before the prices, so that its parts add up like any other lines.
    coded = [
        part
        for line, match in zip(items.lines, matches, strict=True)
        for part in _parts_of(replace(line, description=_description(env, line)), match, steps.amount)
    ]
    coded = _summed_up(env, coded) if len(coded) > MAX_WRITTEN_LINES else coded
    items = replace(items, lines=[line for line, _match in coded])
    included = {
        ids: any(env["account.tax"].browse(ids).flatten_taxes_hierarchy().mapped("price_include"))
        for ids in {match.coding.taxes for _line, match in coded}
    }
    priced = prices(items, [included[match.coding.taxes] for _line, match in coded], steps)
    lines = [
        part
        for (line, match), price in zip(coded, priced, strict=True)
        for part in _counted(env, BillLine(_label(line, price), price, match, line, coder.is_advance(line)), steps)
    ]
    if invoice.rounding:
        largest = max(lines, key=lambda line: abs(line.amount)).match.coding
        match = Match(Coding(largest.account, analytic=largest.analytic), "rounding")
        rounding = Line(env._("Rounding"), invoice.rounding, None)
        lines.append(BillLine(rounding.description, Price(Decimal(1), rounding.amount), match, rounding))
    return Proposal(lines, items.groups, items.is_itemised)


def open_lines_of(invoice: Invoice, currency: models.Model, coder: LineCoder) -> list[OpenLine]:
    """The lines for which a person must choose an account or a tax."""
    try:
        return coder.code(_items_of(invoice, currency, coder).lines)[1]
    except NeedsReview:
        return []


def as_decimal(amount: float) -> Decimal:
    return Decimal(f"{amount:.6f}").normalize()


def _items_of(invoice: Invoice, currency: models.Model, coder: LineCoder) -> Bookable:
    invoice, step = _itemised_like_original(invoice, currency, coder), as_decimal(currency.rounding)
    items = bookable(invoice, coder.known_rates, step) or bookable(invoice, coder.rates.of_purchase_taxes(), step)
    if items is None:
        reason = _lt("The document states no tax rate, and no purchase tax gives its tax. Enter the lines by hand.")
        raise NeedsReview("other", reason)
    if not any(line.amount for line in items.lines):
        raise NeedsReview("document", _lt("The document has no amount to book."))
    if len(items.lines) > MAX_LINES:
        raise NeedsReview("document", _lt("The document has more than %s lines.", MAX_LINES))
    if invoice.period and not items.is_itemised:
        items = replace(items, lines=[replace(line, period=invoice.period) for line in items.lines])
    items = replace(items, lines=[coder.zero_rates.with_binding_regime(line) for line in items.lines])
    return coder.arrange(items, steps_of(currency))


def _itemised_like_original(invoice: Invoice, currency: models.Model, coder: LineCoder) -> Invoice:
    """A storno of a whole bill has that bill's lines, even where its own table is not proven."""
    original = coder.original
    if invoice.lines or invoice.kind != "credit_note" or original.currency_id != currency:
        return invoice
    lines = [
        line_labelled(line.name or "", coder.rates.of(line.tax_ids.ids), as_decimal(line.price_subtotal))
        for line in original._ai_skills_product_lines()
    ]
    is_whole = sum(line.amount for line in lines) == invoice.net and as_decimal(original.amount_tax) == invoice.tax
    return replace(invoice, lines=lines, prices_include_tax=False) if is_whole else invoice


def _parts_of(line: Line, match: Match, step: Decimal) -> list[tuple[Line, Match]]:
    if len(match.parts) < 2:
        return [(line, match)]
    matches = (replace(match, coding=part.coding) for part in match.parts)
    return list(zip(divide(line, match.parts, step), matches, strict=True))


def _counted(env: api.Environment, line: BillLine, steps: Steps) -> list[BillLine]:
    """A line with a product's unit keeps its quantity. What its price can't hold gets a line of its own."""
    printed = line.printed
    if line.price.quantity == printed.quantity or "product_uom_id" not in dict(line.match.links):
        return [line]
    price, rest = with_quantity(printed.quantity, line.price.unit_price, steps)
    counted = replace(
        line, label=_label(printed, price), price=price, printed=replace(printed, amount=line.amount - rest)
    )
    match = Match(replace(line.match.coding, product=None), "rounding")
    rounding = Line(env._("Rounding"), rest, printed.tax_rate)
    return [counted, BillLine(rounding.description, Price(Decimal(1), rest), match, rounding)] if rest else [counted]


def _summed_up(env: api.Environment, coded: list[tuple[Line, Match]]) -> list[tuple[Line, Match]]:
    """One line for each account, tax and analytic distribution."""
    groups: dict[tuple, list[tuple[Line, Match]]] = defaultdict(list)
    for line, match in coded:
        # What a warning is drawn from stays apart.
        key = (line.tax_rate, line.regime, line.role, match.basis, match.analytic_differs, match.is_taxed_by_regime)
        # A linked line stays whole, with its product.
        coding = match.coding if match.links else replace(match.coding, product=None)
        groups[coding, (*key, match.links and id(line)), line.period].append((line, match))
    summed = []
    for (coding, _key, period), group in groups.items():
        line, match = group[0]
        if len(group) > 1:
            label = env._("%(first)s and %(count)s more lines", first=line.description, count=len(group) - 1)
            total = sum((one.amount for one, _match in group), Decimal(0))
            line = Line(
                label, total, line.tax_rate, Decimal(len(group)), regime=line.regime, role=line.role, period=period
            )
            match = replace(match, coding=coding)
        summed.append((line, match))
    return summed


def _description(env: api.Environment, line: Line) -> str:
    if line.description.strip() or line.product_code:
        return line.description.strip()
    return env._("Items taxed at %s%%", percent(line.tax_rate))


def _label(line: Line, price: Price) -> str:
    label = with_code(line.product_code, line.description)
    if price.quantity != line.quantity and line.unit_price is not None:
        return f"{label} ({line.quantity:f} × {line.unit_price:f})"
    return label


def steps_of(currency: models.Model) -> Steps:
    fields = currency.env["account.move.line"]._fields
    digits = (fields[name].get_digits(currency.env) for name in ("quantity", "price_unit", "discount"))
    return Steps(as_decimal(currency.rounding), *(Decimal(10) ** -(kept[1] if kept else 6) for kept in digits))
