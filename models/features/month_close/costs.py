"""The lines of recent bills, and the months that they are for."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple

from odoo import api
from odoo.tools import SQL

from ..vendor_bills.verdict import BILL_TYPES
from .month import month_end, month_ends

# An account, and an analytic distribution as JSON.
Coding = tuple[int, str | None]
Split = dict[Coding, float]


class Cost(NamedTuple):
    """A bill's lines that have one coding and period. A draft without lines has one, of no amount."""

    bill: int
    number: str
    vendor: int
    state: str
    # It is an invoice that no credit note has cancelled.
    stands: bool
    booked: date
    supplied: date
    account: int
    analytic: str | None
    is_expense: bool
    is_ordered: bool
    # A person has moved it to its month with Odoo's Cut-Off.
    is_cut_off: bool
    start: date | None
    end: date | None
    # In the company's currency.
    amount: float

    @property
    def coding(self) -> Coding:
        return self.account, self.analytic

    @property
    def is_movable(self) -> bool:
        return self.is_expense and not self.is_cut_off

    def used_by(self, day: date) -> float:
        """The part of the amount that belongs to the time up to this month's end. All whole months weigh the same."""
        if not (self.start and self.end):
            return self.amount if self.supplied <= day else 0
        start = _in_months(self.start) - 1 / month_end(self.start).day
        return self.amount * min(max((_in_months(day) - start) / (_in_months(self.end) - start), 0), 1)

    def months(self) -> list[date]:
        """The ends of the months that it mainly pays for."""
        if not (self.start and self.end):
            return [month_end(self.supplied)]
        covered = [end for end in month_ends(self.start, self.end) if self.start <= end.replace(day=15) <= self.end]
        return covered or [month_end(self.start)]


def costs_since(env: api.Environment, first: date, bill_ids: Collection[int]) -> list[Cost]:
    """Return those of these bills, and of the company's that were booked or had a period since that day."""
    moves, lines = env["account.move"], env["account.move.line"]
    bills = moves._search(
        [("company_id", "=", env.company.id), ("move_type", "in", BILL_TYPES), ("state", "!=", "cancel")]
    )
    moves.flush_model()
    lines.flush_model()
    query = SQL(
        """WITH running AS (SELECT move_id FROM account_move_line WHERE ai_skills_period_end >= %(first)s)
           SELECT bill.id, COALESCE(bill.ref, bill.name, ''), bill.commercial_partner_id, bill.state,
                  bill.move_type = 'in_invoice' AND bill.payment_state IS DISTINCT FROM 'reversed',
                  bill.date, COALESCE(cut_off.date, bill.delivery_date, bill.invoice_date, bill.date),
                  line.account_id, NULLIF(line.analytic_distribution::text, 'null'),
                  starts_with(account.account_type, 'expense'), %(is_ordered)s, cut_off.id IS NOT NULL,
                  COALESCE(line.ai_skills_period_start, credited.ai_skills_period_start),
                  COALESCE(line.ai_skills_period_end, credited.ai_skills_period_end),
                  COALESCE(sum(line.balance), 0)::float
             FROM account_move bill
             LEFT JOIN account_move_line line ON line.move_id = bill.id AND line.display_type = 'product'
             LEFT JOIN account_account account ON account.id = line.account_id
             LEFT JOIN account_move cut_off ON cut_off.id = line.ai_skills_cut_off_id AND cut_off.state != 'cancel'
             -- A credit note is for the time of the line that it credits.
             LEFT JOIN LATERAL (
                  SELECT ai_skills_period_start, ai_skills_period_end FROM account_move_line
                   WHERE move_id = bill.reversed_entry_id AND account_id = line.account_id AND display_type = 'product'
                   ORDER BY name IS NOT DISTINCT FROM line.name DESC, abs(balance + line.balance), id
                   LIMIT 1) credited ON TRUE
            WHERE bill.id IN %(bills)s AND bill.commercial_partner_id IS NOT NULL
              AND (bill.date >= %(first)s OR bill.id = ANY(%(ids)s) OR bill.id IN (SELECT move_id FROM running)
                   OR bill.reversed_entry_id IN (SELECT move_id FROM running))
            GROUP BY bill.id, 7, 8, 9, 10, 11, 12, 13, 14 ORDER BY bill.id, 8, 9, 13, 14""",
        first=first,
        bills=bills.subselect(),
        ids=list(bill_ids),
        is_ordered=SQL("line.purchase_line_id IS NOT NULL" if "purchase_line_id" in lines._fields else "1 = 0"),
    )
    return list(map(Cost._make, env.execute_query(query)))


def summed(parts: Iterable[tuple[Coding, float]]) -> Split:
    split: Split = {}
    for coding, amount in parts:
        split[coding] = split.get(coding, 0) + amount
    return split


def negated(split: Split) -> Split:
    return {coding: -amount for coding, amount in split.items()}


def _in_months(day: date) -> float:
    """The end of a day, on a scale on which each month is one long."""
    return day.year * 12 + day.month + day.day / month_end(day).day
