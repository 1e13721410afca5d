"""Vendors round tax in their own ways, and the printed amount is the one that may be deducted."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from typing import Any, NamedTuple

from odoo import Command, models

from .history import Rates
from .snapshot import lines_of
from .verdict import CHECKED_TYPES

# Our own note says what changed and where each value came from, and a draft has no analytic items to keep in step.
QUIETLY = {"tracking_disable": True, "skip_is_manually_modified": True, "skip_analytic_sync": True}


class PrintedTax(NamedTuple):
    rates: Rates
    total: float
    by_rate: Mapping[Decimal, float]


_expected: ContextVar[Mapping[int, PrintedTax] | None] = ContextVar("expected_tax", default=None)


@contextmanager
def expecting_tax(by_bill_id: Mapping[int, PrintedTax]) -> Iterator[None]:
    """Inside, a bill with one tax line for each rate gets the printed amounts at once, and needs no second write."""
    token = _expected.set(by_bill_id)
    try:
        yield
    finally:
        _expected.reset(token)


def tax_by_rate(bill: models.Model, rates: Rates) -> dict[Decimal, float]:
    return {
        rate: bill.direction_sign * sum(lines.mapped("amount_currency"))
        for rate, lines in _charged_tax_lines(bill, rates).items()
    }


def set_tax(bill: models.Model, rates: Rates, total: float, by_rate: Mapping[Decimal, float]) -> None:
    """Brings a draft's tax to these amounts, if only rounding keeps it from them."""
    if commands := tax_corrections(bill, rates, total, by_rate):
        bill.with_context(**QUIETLY).write({"line_ids": commands})


def tax_corrections(bill: models.Model, rates: Rates, total: float, by_rate: Mapping[Decimal, float]) -> list:
    """The commands for `line_ids` that do so."""
    currency, charged = bill.currency_id, _charged_tax_lines(bill, rates)
    missing = currency.round(total - bill.amount_tax)
    if not charged or (not missing and len(charged) == 1):
        return []
    gaps = {
        _largest(charged[rate]): currency.round(by_rate[rate] - booked)
        for rate, booked in tax_by_rate(bill, rates).items()
        if rate in by_rate
    }
    if currency.compare_amounts(sum(gaps.values()), missing):
        # Part of the tax is booked elsewhere, as a private share is.
        gaps = {_largest(bill.line_ids.browse().union(*charged.values())): missing}
    if not _is_rounding(bill, gaps.values()):
        return []
    return [
        Command.update(line.id, {"amount_currency": line.amount_currency + bill.direction_sign * gap})
        for line, gap in gaps.items()
        if gap
    ]


def _is_rounding(bill: models.Model, gaps: Iterable[float]) -> bool:
    """More than a unit of the currency on each line is no rounding."""
    return all(abs(gap) <= 5 + len(bill.invoice_line_ids) for gap in gaps)


def _charged_tax_lines(bill: models.Model, rates: Rates) -> dict[Decimal, models.Model]:
    by_rate = bill.line_ids.filtered("tax_line_id").grouped(lambda line: rates.of(line.tax_line_id.ids))
    return {rate: lines for rate, lines in by_rate.items() if rate}


def _largest(lines: models.Model) -> models.Model:
    return max(lines, key=lambda line: abs(line.amount_currency))


class AccountTax(models.Model):
    _inherit = "account.tax"

    def _prepare_tax_lines(self, base_lines: list[dict[str, Any]], *args: Any, **kwargs: Any) -> dict[str, Any]:
        result = super()._prepare_tax_lines(base_lines, *args, **kwargs)
        expected = _expected.get()
        if expected and result["tax_lines_to_add"] and not result["tax_lines_to_update"]:
            bill = getattr(base_lines[0]["record"], "move_id", None)
            if bill and bill.id in expected:
                _put_printed_tax(bill, result["tax_lines_to_add"], expected[bill.id])
        return result


def _put_printed_tax(bill: models.Model, new_lines: list[dict[str, Any]], printed: PrintedTax) -> None:
    shares = bill.env["account.tax.repartition.line"].browse(line["tax_repartition_line_id"] for line in new_lines)
    rates = [printed.rates.of(share.tax_id.ids) for share in shares]
    if len(set(rates)) < len(rates) or not all(rate and rate in printed.by_rate for rate in rates):
        return
    currency, amounts = bill.currency_id, [printed.by_rate[rate] for rate in rates]
    gaps = [
        currency.round(bill.direction_sign * amount - line["amount_currency"])
        for amount, line in zip(amounts, new_lines, strict=True)
    ]
    if currency.compare_amounts(sum(amounts), printed.total) or not _is_rounding(bill, gaps):
        return
    for line, gap in zip(new_lines, gaps, strict=True):
        if gap:
            line["amount_currency"] = currency.round(line["amount_currency"] + gap)
            line["balance"] = bill.company_currency_id.round(line["amount_currency"] / bill.invoice_currency_rate)


class AccountMove(models.Model):
    _inherit = "account.move"

    def write(self, vals: dict) -> bool:
        if "tax_totals" not in vals:
            return super().write(vals)
        # The form sends the tax that it has worked out, and Odoo writes that after the lines.
        with _keeping_printed_tax(self):
            return super().write(vals)

    def button_draft(self) -> Any:
        result = super().button_draft()
        # Odoo takes all lines of a bill that was no draft for new ones.
        for bill in self.filtered(_is_coded_draft):
            _restore_printed_tax(bill)
        return result

    @contextmanager
    def _sync_dynamic_lines(self, container: dict) -> Iterator[None]:
        with _keeping_printed_tax(container["records"]), super()._sync_dynamic_lines(container):
            yield


@contextmanager
def _keeping_printed_tax(moves: models.Model) -> Iterator[None]:
    """Odoo works the tax out anew whenever a line changes, even if only in its account."""
    if moves.env.context.get("skip_is_manually_modified") or not (bills := moves.filtered(_is_coded_draft)):
        yield
        return
    with moves._disable_recursion({"records": moves}, "ai_skills_keeping_tax") as is_nested:
        before = {} if is_nested else {bill: _tax_inputs(bill) for bill in bills}
        yield
        for bill, inputs in before.items():
            if bill.exists() and bill.state == "draft" and _tax_inputs(bill) != inputs:
                _restore_printed_tax(bill)


def _is_coded_draft(bill: models.Model) -> bool:
    return bool(bill.id) and bill.state == "draft" and bill.move_type in CHECKED_TYPES and bool(_coded_review(bill))


def _coded_review(bill: models.Model) -> models.Model:
    return bill.sudo().ai_skills_review_id.filtered(lambda review: review.outcome in ("filled", "merged"))


def _tax_inputs(bill: models.Model) -> tuple:
    return lines_of(bill), bill.invoice_date, bill.delivery_date, bill.partner_id, bill.move_type


def _restore_printed_tax(bill: models.Model) -> None:
    invoice, currency = _coded_review(bill)._invoice(), bill.currency_id
    if invoice.tax is None or invoice.total is None or invoice.currency not in (None, currency.name):
        return
    if currency.compare_amounts(bill.amount_untaxed, float(invoice.total - invoice.tax)):
        return
    rates, lines = Rates(bill.company_id), bill._ai_skills_product_lines()
    by_odoo = sum(line.price_subtotal * float(rates.of(line.tax_ids.ids)) / 100 for line in lines)
    # Any other amount was typed, and stays.
    if abs(bill.amount_tax - by_odoo) <= currency.rounding * len(lines):
        printed: dict[Decimal, float] = {}
        for group in invoice.taxes:
            printed[group.rate] = printed.get(group.rate, 0) + float(group.amount)
        set_tax(bill, rates, float(invoice.tax), printed)
