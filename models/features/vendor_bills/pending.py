"""Fills that wait to be written together, and which later bills must wait for them.

Two copies of an invoice, or a credit note and its invoice, are decided as if each bill were written before the next is
read. The test errs on the safe side: a bill that overlaps only has the others written first, and is analysed anew.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ....lib.coding.references import number_forms
from ....lib.invoice.number_likeness import batch_of
from .analysis import BillAnalysis
from .doubles import TOTAL_WINDOW
from .playbook import Playbook

# A longer bill gains little from company, and would hold up the others.
MAX_LINES = 30


@dataclass(frozen=True)
class Outline:
    """As much of a document as tells which others it may be, cite or be compared with."""

    fingerprint: str
    numbers: frozenset
    # Those that it cites, and that of the batch correction that it may be a part of.
    related_numbers: frozenset
    issue_date: date | None
    total: float
    contact_ids: frozenset[int]
    is_unsure: bool

    @classmethod
    def of(cls, analysis: BillAnalysis) -> "Outline":
        invoice, doubts = analysis.invoice, analysis.doubts
        own = [invoice.number, analysis.bill.ref, *(doubt.runner_up for doubt in doubts if doubt.field == "number")]
        related = [*invoice.cited_numbers, batch_of((invoice.number or "").strip())]
        return cls(
            analysis.fingerprint,
            _forms(own),
            _forms(related),
            invoice.issue_date,
            float(invoice.total or 0),
            frozenset(analysis.history.contacts.ids),
            bool(doubts or analysis.reading.problems or not analysis.vendor),
        )

    def overlaps(self, earlier: "Outline", earlier_uses_orders: bool) -> bool:
        if self.fingerprint and self.fingerprint == earlier.fingerprint:
            return True
        if self.numbers & (earlier.numbers | earlier.related_numbers) or self.related_numbers & earlier.numbers:
            return True
        is_unsure = self.is_unsure or earlier.is_unsure
        if self.issue_date == earlier.issue_date and (is_unsure or abs(self.total - earlier.total) <= TOTAL_WINDOW):
            return True
        # A vendor's bill may prove how they write dates, or take up what is left of an order.
        return bool(self.contact_ids & earlier.contact_ids) and (is_unsure or earlier_uses_orders)


@dataclass(frozen=True)
class PendingFill:
    playbook: Playbook
    outline: Outline
    uses_orders: bool

    @classmethod
    def of(cls, playbook: Playbook) -> "PendingFill | None":
        """None for a bill that is not to be filled with others."""
        analysis = playbook.analysis
        if analysis.verdict.action != "fill" or len(lines := analysis.proposal.lines) > MAX_LINES:
            return None
        playbook.check_rights(analysis.verdict)
        return cls(playbook, Outline.of(analysis), any(line.match.links for line in lines))


def depends_on(analysis: BillAnalysis, fills: Sequence[PendingFill]) -> bool:
    if not analysis.is_read or analysis.env != fills[0].playbook.env:
        return True
    outline = Outline.of(analysis)
    return any(outline.overlaps(fill.outline, fill.uses_orders) for fill in fills)


def _forms(numbers: list) -> frozenset:
    return frozenset(form for number in numbers if number for form in number_forms(number))
