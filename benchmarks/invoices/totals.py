"""An invoice's arithmetic, from its lines."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from ...lib.invoice.values import Invoice, Line, Regime, TaxGroup

CENT = Decimal("0.01")
Number = Decimal | int | str


def round_to(value: Decimal, step: Decimal) -> Decimal:
    return (value / step).quantize(Decimal(1), ROUND_HALF_UP) * step


def tax_on(amount: Decimal, rate: Decimal, included: bool, step: Decimal) -> Decimal:
    return round_to(amount * rate / (100 + rate if included else 100), step)


def make_line(
    description: str, quantity: Number, price: Number, rate: Number | None, *, step: Decimal = CENT, **fields: Any
) -> Line:
    """A line whose amount follows from its quantity, price and `discount_percent`."""
    line = Line(description, Decimal(0), None if rate is None else Decimal(rate), Decimal(quantity), **fields)
    line.unit_price = Decimal(price)
    line.amount = round_to(line.quantity * line.unit_price * (100 - line.discount_percent) / 100, step)
    return line


def make_invoice(
    lines: Sequence[Line],
    *,
    step: Decimal = CENT,
    cash_step: Decimal | None = None,
    tax_per_line: bool = False,
    tax_error: Decimal = Decimal(0),
    **fields: Any,
) -> Invoice:
    """An invoice with these lines and `Invoice` fields.

    Tax is rounded to `step`, and the total to `cash_step`. Each rate's tax misses base x rate by `tax_error`.
    """
    defaults: dict[str, Any] = {"source": "text", "number": "INV-2026-0142", "issue_date": date(2026, 3, 16)}
    invoice = Invoice(**{**defaults, "currency": "EUR", **fields}, lines=list(lines))
    included = invoice.prices_include_tax
    groups: dict[tuple[Decimal, Regime | None], list[Decimal]] = defaultdict(list)
    for line in lines:
        if line.tax_rate is not None:
            groups[line.tax_rate, line.regime].append(line.amount)
    for (rate, regime), amounts in groups.items():
        whole = sum(amounts, Decimal(0))
        tax = sum((tax_on(part, rate, included, step) for part in (amounts if tax_per_line else [whole])), Decimal(0))
        tax += tax_error if tax else 0
        invoice.taxes.append(TaxGroup(rate, whole - tax if included else whole, tax, regime))
    invoice.tax = sum((group.amount for group in invoice.taxes), Decimal(0))
    invoice.net = sum((line.amount for line in lines), -invoice.tax if included else Decimal(0))
    if cash_step:
        invoice.rounding = round_to(invoice.net + invoice.tax, cash_step) - invoice.net - invoice.tax
    invoice.total = invoice.net + invoice.tax + invoice.rounding
    if invoice.exchange_rate and invoice.local_tax is None:
        local_step = Decimal(1) if invoice.local_currency == "HUF" else CENT
        invoice.local_tax = round_to(invoice.tax * invoice.exchange_rate, local_step)
    return invoice
