"""Draft entries that follow the facts.

A `Proposal` says what should be booked on which days, and always adds up to nothing. `Ledger` holds what has been
drafted for the same key. Drafting again replaces the drafts that differ, and books the difference to what is posted.
Odoo's own cut-off and accrual wizards are not called, since both post, or schedule the posting of, what they make.
"""

import hashlib
import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from typing import Any, Literal, NamedTuple

from odoo import Command, api, models
from odoo.exceptions import UserError
from odoo.tools import SQL

from .costs import Split, negated, summed
from .month import month_end, month_name

Kind = Literal["accrual", "deferral"]
State = Literal["to_draft", "outdated", "drafted", "posted", "skipped"]


@dataclass
class Proposal:
    # `vendor/ID/DAY` or `order/ID/DAY` for an accrual, and `bill/ID` for a deferral.
    key: str
    name: str
    detail: str = ""
    vendor: int | None = None
    # The cost side of each day's entry. Empty once nothing is needed any more.
    amounts: dict[date, Split] = field(default_factory=dict)
    # What is accrued or still deferred at the end of the month that is being closed.
    amount: float = 0
    # Set where it is all an estimate. Once drafted, that stands until a bill comes.
    estimated_months: int = 0

    @property
    def subject(self) -> tuple[str, int]:
        name, record_id, *_day = self.key.split("/")
        return name, int(record_id)

    @property
    def kind(self) -> Kind:
        return "deferral" if self.key.startswith("bill/") else "accrual"


class Entry(NamedTuple):
    id: int
    day: date
    # A person has posted it, or has set it to be posted.
    is_final: bool
    lines: Split


def accrual(split: Split, end: date) -> dict[date, Split]:
    """Return the amounts of an accrual and of its reversal."""
    return {end: split, end + timedelta(days=1): negated(split)} if split else {}


class Ledger:
    """The company's items and entries that bear on one month."""

    def __init__(self, env: api.Environment, end: date) -> None:
        self.env, self.end, self.company = env, end, env.company
        self.currency = self.company.currency_id
        own = ["|", ("key", "=like", f"%/{end}"), ("key", "=like", "bill/%")]
        items = env["ai.close.item"].search_fetch(
            [("company_id", "=", self.company.id), *own], ["key", "name", "basis", "is_skipped"]
        )
        self.items = {item.key: item for item in items}
        self.entries = self._entries_of(items)

    @cached_property
    def accounts(self) -> dict[Kind, models.Model]:
        return {kind: self.company._ai_skills_close_account(kind) for kind in ("accrual", "deferral")}

    @cached_property
    def journal(self) -> models.Model:
        return self.company._ai_skills_close_journal()

    @cached_property
    def lock_date(self) -> date:
        day: date = self.company._get_user_fiscal_lock_date(self.journal)
        return day

    @cached_property
    def accrued_before(self) -> set[str]:
        """The keys that were accrued in the month before."""
        earlier = [("company_id", "=", self.company.id), ("key", "=like", f"%/{month_end(self.end, -1)}")]
        accrued = [("is_skipped", "=", False), ("entry_ids", "any", [("state", "!=", "cancel")])]
        return set(self.env["ai.close.item"].search_fetch([*earlier, *accrued], ["key"]).mapped("key"))

    def rounded(self, split: Split) -> Split:
        amounts = ((coding, self.currency.round(amount)) for coding, amount in split.items())
        return {coding: amount for coding, amount in amounts if amount}

    def running_keys(self) -> list[str]:
        """Return the keys that have entries by this month's end, and are not over before it."""
        start = self.end.replace(day=1)
        return [
            key
            for key, entries in self.entries.items()
            if (entries[0].day <= self.end or not key.startswith("bill/"))
            and any(one.day >= start or not one.is_final for one in entries)
        ]

    def state(self, proposal: Proposal) -> State:
        item, entries = self.items.get(proposal.key), self.entries.get(proposal.key, [])
        is_wanted = bool(self._wanted(proposal))
        if not entries:
            return "to_draft" if is_wanted else "skipped"
        is_balanced = not self.rounded(_total(entries))
        if not (is_balanced and item and (item.basis or "") == self._basis(proposal)):
            return "outdated"
        due = self.end + timedelta(days=proposal.kind == "accrual")
        if any(not one.is_final and one.day <= due for one in entries):
            return "drafted"
        return "posted" if is_wanted else "skipped"

    def is_skipped(self, proposal: Proposal) -> bool:
        return proposal.key in self.items and self.items[proposal.key].is_skipped

    def amount(self, proposal: Proposal) -> float:
        """Return the proposal's amount, or what a person has made of its draft."""
        if proposal.kind == "deferral" or self.state(proposal) not in ("drafted", "posted"):
            return proposal.amount
        booked = _total(one for one in self.entries[proposal.key] if one.day <= self.end)
        return -booked.get((self.accounts["accrual"].id, None), -proposal.amount)

    def add_items(self, proposals: list[Proposal]) -> None:
        """Record those of the proposals that have no item yet."""
        new = [one for one in proposals if one.key not in self.items]
        values = [{"company_id": self.company.id, "key": one.key, "name": one.name} for one in new]
        self.items |= {item.key: item for item in self.env["ai.close.item"].sudo().create(values)}

    def check_may_draft(self, proposals: list[Proposal]) -> None:
        env = self.env
        env["account.move"].check_access("create")
        if self.end <= self.lock_date:
            raise UserError(env._("%s is locked, so no entry can be drafted in it.", month_name(env, self.end)))
        if proposals and not (self.journal and all(self.accounts[one.kind] for one in proposals)):
            raise UserError(env._("First choose the journal and the accounts at the top of Month-End Close."))

    def draft(self, proposals: list[Proposal]) -> models.Model:
        """Bring these proposals' entries up to date, and return the new drafts."""
        self.check_may_draft(proposals)
        self.add_items(proposals)
        moves, stale = self.env["account.move"], list[int]()
        firsts: list[dict[str, Any]] = []
        later: list[tuple[int | None, dict[str, Any]]] = []
        for proposal in proposals:
            accrued = None
            for day, replaced, lines in self._changes(proposal):
                stale += replaced
                if lines and day == self.end and proposal.kind == "accrual":
                    accrued = len(firsts)
                    firsts.append(self._values(proposal, day, lines))
                elif lines:
                    later.append((accrued, self._values(proposal, day, lines)))
            self.items[proposal.key].sudo().basis = self._basis(proposal)
        # Deleting one that has had a number would leave a gap.
        numbered = moves.browse(stale).filtered("posted_before")
        numbered.button_cancel()
        (moves.browse(stale) - numbered).unlink()
        quiet = moves.with_context(tracking_disable=True)
        accruals = quiet.create(firsts)
        rest = quiet.create(
            [{**values, "reversed_entry_id": at is not None and accruals.ids[at]} for at, values in later]
        )
        return (accruals | rest).with_env(self.env)

    def _wanted(self, proposal: Proposal) -> dict[date, Split]:
        return {} if self.is_skipped(proposal) else proposal.amounts

    def _basis(self, proposal: Proposal) -> str:
        wanted = self._wanted(proposal)
        if not wanted or proposal.estimated_months:
            return f"estimate/{proposal.estimated_months}" if wanted else ""
        facts = sorted(
            f"{day} {coding} {amount:.4f}" for day, split in wanted.items() for coding, amount in split.items()
        )
        return hashlib.sha256("\n".join(facts).encode()).hexdigest()

    def _changes(self, proposal: Proposal) -> Iterator[tuple[date, list[int], Split]]:
        """Yield each day on which the books depart from the proposal, with the drafts to drop and the lines to add."""
        entries, counter = self.entries.get(proposal.key, []), (self.accounts[proposal.kind].id, None)
        wanted = {
            day: summed([*split.items(), (counter, -sum(split.values()))])
            for day, split in self._wanted(proposal).items()
        }
        days = [self.end, self.end + timedelta(days=1)]
        if proposal.kind == "deferral":
            days = sorted({self.end, *wanted, *(month_end(one.day) for one in entries)})
        by_day = defaultdict(list)
        for entry in entries:
            by_day[days[min(bisect_left(days, entry.day), len(days) - 1)]].append(entry)
        is_same = self.items[proposal.key].basis == self._basis(proposal)
        if proposal.kind == "accrual" and wanted and is_same and by_day[self.end]:
            # A person has edited the accrual, and its reversal follows.
            wanted = accrual(_total(by_day[self.end]), self.end)
        carried: Split = {}
        for day in days:
            own = by_day[day]
            goal = summed([*carried.items(), *wanted.get(day, {}).items()])
            missing = self._less(goal, [one for one in own if one.is_final])
            carried = missing if day <= self.lock_date else {}
            if carried or self._less(goal, own):
                yield day, [one.id for one in own if not one.is_final], {} if carried else missing

    def _less(self, split: Split, entries: list[Entry]) -> Split:
        return self.rounded(summed([*split.items(), *negated(_total(entries)).items()]))

    def _values(self, proposal: Proposal, day: date, lines: Split) -> dict[str, Any]:
        env, (_subject, record_id) = self.env, proposal.subject
        names = {"name": proposal.name, "month": month_name(env, self.end)}
        if proposal.kind == "deferral":
            label = env._("Deferral: %s", proposal.name)
        elif day > self.end:
            label = env._("Reversal of the accrual for %(month)s: %(name)s", **names)
        else:
            label = env._("Accrual for %(month)s: %(name)s", **names)
        shared = {"name": label, "partner_id": proposal.vendor, "tax_ids": [], "currency_id": self.currency.id}
        values = {
            "move_type": "entry",
            "name": "/",
            "company_id": self.company.id,
            "journal_id": self.journal.id,
            "date": day,
            "ref": label,
            "auto_post": "no",
            "ai_skills_close_item_id": self.items[proposal.key].id,
            "line_ids": [
                Command.create(
                    {
                        **shared,
                        "account_id": account,
                        "analytic_distribution": json.loads(analytic or "false"),
                        "balance": amount,
                        "amount_currency": amount,
                    }
                )
                for (account, analytic), amount in lines.items()
            ],
        }
        origin = "adjusting_entry_origin_move_ids"
        if proposal.kind == "deferral" and proposal.amounts and origin in env["account.move"]._fields:
            # Odoo 19 lists a bill's cut-off entries on it.
            values[origin] = [Command.link(record_id)]
        return values

    def _entries_of(self, items: models.Model) -> dict[str, list[Entry]]:
        """Oldest first. One that a person has made with Odoo's Reverse counts too."""
        self.env["account.move"].flush_model()
        self.env["account.move.line"].flush_model()
        query = SQL(
            """WITH own AS (SELECT id, ai_skills_close_item_id AS item FROM account_move
                             WHERE ai_skills_close_item_id = ANY(%s))
               SELECT entry.item, move.id, move.date,
                      move.state = 'posted' OR move.auto_post != 'no',
                      line.account_id, NULLIF(line.analytic_distribution::text, 'null'), line.balance::float
                 FROM (SELECT id, item FROM own
                       UNION
                       SELECT move.id, item FROM account_move move JOIN own ON own.id = move.reversed_entry_id) entry
                 JOIN account_move move ON move.id = entry.id AND move.state != 'cancel'
                 JOIN account_move_line line ON line.move_id = move.id AND line.account_id IS NOT NULL
                ORDER BY move.date, move.id, line.id""",
            items.ids,
        )
        keys = {item.id: item.key for item in items}
        found: dict[str, list[Entry]] = {}
        for item_id, move_id, day, is_final, account, analytic, balance in self.env.execute_query(query):
            entries = found.setdefault(keys[item_id], [])
            if not entries or entries[-1].id != move_id:
                entries.append(Entry(move_id, day, is_final, {}))
            entries[-1].lines[account, analytic] = entries[-1].lines.get((account, analytic), 0) + balance
        return found


def _total(entries: Iterable[Entry]) -> Split:
    return summed(line for entry in entries for line in entry.lines.items())
