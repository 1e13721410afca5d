"""What the playbook would have made of a posted bill, knowing only the bills before it. Nothing is written."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

from odoo import models

from ....lib.coding.match import Coder, line_labelled
from ....lib.coding.peers import with_peers
from ....lib.coding.values import Match
from ....lib.invoice.values import Hints, Reading
from .analysis import BillAnalysis, Stage
from .header import Typed
from .history import History, Rates, precedents_in
from .lookups import Lookups
from .stored_messages import StoredMessage, render
from .vendors import same_entity


class Replayed(NamedTuple):
    result: Literal["same", "different", "left"]
    has_document: bool
    detail: str = ""


class PastBillAnalysis(BillAnalysis):
    """As if the bill were an empty draft on its day."""

    @cached_property
    def stage(self) -> Stage:
        return "empty"

    @cached_property
    def skip_reason(self) -> StoredMessage | None:
        return None

    @cached_property
    def review(self) -> models.Model:
        return self.env["ai.bill.review"].sudo()

    @cached_property
    def typed(self) -> Typed:
        return Typed(self.bill, self.review, is_import=True)

    def _lookups(self) -> Lookups:
        return Lookups(Rates(self.company))

    def _new_history(self, contacts: models.Model) -> History:
        return History(contacts, self.rates, before=self.bill)

    def _second_reading(self, hints: Hints, reading: Reading) -> Reading:
        return reading

    def _existing(self) -> None:
        return None


def replay(bill: models.Model) -> Replayed:
    analysis = PastBillAnalysis(bill)
    if analysis.bundle.is_empty:
        return _replay_coding(analysis)
    if analysis.verdict.action != "fill":
        return Replayed("left", True, render(analysis.env, analysis.verdict.reason))
    differences = ", ".join(_differences(analysis))
    return (
        Replayed("different", True, analysis.env._("Differs in: %s.", differences))
        if differences
        else Replayed("same", True)
    )


def _replay_coding(analysis: BillAnalysis) -> Replayed:
    """With no document to read, the bill's own lines stand in for it."""
    booked = precedents_in(analysis.bill, analysis.rates)
    history = History(same_entity(analysis.bill.commercial_partner_id), analysis.rates, before=analysis.bill)
    lines = [line_labelled(one.label, one.rate) for one in booked]
    matches = with_peers(lines, Coder(history.precedents).code(lines), history.of_others)
    codings = [match.coding for match in matches if isinstance(match, Match) and not match.tax_gap]
    if len(codings) < len(booked) or not booked:
        return Replayed("left", False, analysis.env._("Earlier bills don't settle the account or tax of every line."))
    for coding, one in zip(codings, booked, strict=True):
        if (coding.account, coding.taxes) != (one.coding.account, one.coding.taxes):
            return Replayed("different", False, analysis.env._("Another account or tax for “%s”.", one.label[:80]))
    return Replayed("same", False)


def _differences(analysis: BillAnalysis) -> Iterator[str]:
    env, bill, invoice = analysis.env, analysis.bill, analysis.invoice
    compared = {
        env._("vendor"): bill.commercial_partner_id in analysis.history.contacts,
        env._("type"): bill.move_type == analysis.move_type,
        env._("number"): not bill.ref or bill.ref.strip() == invoice.number,
        env._("date"): bill.invoice_date == invoice.issue_date,
        env._("total"): bill.currency_id == analysis.currency and _is_same_total(bill, float(invoice.total or 0)),
        env._("accounts or taxes"): _is_coded_alike(analysis),
    }
    return (name for name, is_same in compared.items() if not is_same)


def _is_same_total(bill: models.Model, printed: float) -> bool:
    """Invoices round to whole forints, and a bill that was typed in keeps the fillér that Odoo works out."""
    currency = bill.currency_id
    return abs(bill.amount_total - printed) < (1 if currency.name == "HUF" else currency.rounding / 2)


def _is_coded_alike(analysis: BillAnalysis) -> bool:
    """By the amount on each account and set of taxes, since people sum lines up as they like."""
    gaps: dict[tuple, Decimal] = defaultdict(Decimal)
    is_gross = analysis.invoice.prices_include_tax and analysis.proposal.is_itemised
    for line in analysis.bill._ai_skills_product_lines():
        amount = line.price_total if is_gross else line.price_subtotal
        gaps[line.account_id.id, tuple(sorted(line.tax_ids.ids))] += Decimal(str(amount))
    for proposed in analysis.proposal.lines:
        gaps[proposed.match.coding.account, proposed.match.coding.taxes] -= proposed.amount
    return all(abs(gap) <= 1 + abs(analysis.invoice.rounding) for gap in gaps.values())
