"""One month of the current company: all of its sections, and the entries that they propose."""

from datetime import date
from functools import cached_property
from typing import Any

from odoo import api, models
from odoo.tools import format_date

from ..vendor_bills.verdict import BILL_TYPES
from .costs import costs_since
from .deferrals import deferrals
from .entries import Ledger, Proposal
from .expected import HISTORY_MONTHS, expected_bills
from .goods import has_purchase, unbilled_goods
from .month import month_end
from .nav_check import NavCheck
from .rows import Button, Row, Section, Tone, bills_of, entries_of, form_of
from .statement_comparison import Comparison, payables_of
from .unposted import statements_among_bills, unposted


class Close:
    def __init__(self, env: api.Environment, end: date, to_write: bool = False) -> None:
        env["ai.month.close"].check_access("read")
        if to_write:
            env["account.move"].check_access("create")
            # Of two tabs that press at once, the second is repeated, and then sees the first one's entries.
            env["ai.bill.claim"]._claim(env.company, "month-end close")
        self.env, self.end, self.start = env, end, end.replace(day=1)
        self.ledger = Ledger(env, end)

    @cached_property
    def proposals(self) -> list[Proposal]:
        """With an empty one for each key that has entries and needs none any more."""
        ledger = self.ledger
        running = {key: Proposal(key, ledger.items[key].name) for key in ledger.running_keys()}
        deferred = [one.subject[1] for one in running.values() if one.kind == "deferral"]
        costs = costs_since(self.env, month_end(self.end, -HISTORY_MONTHS).replace(day=1), deferred)
        goods = list(unbilled_goods(ledger)) if has_purchase(self.env) else []
        expected = expected_bills(ledger, costs, {one.vendor for one in goods if one.vendor})
        found = {one.key: one for one in (*expected, *goods, *deferrals(ledger, costs))}
        return sorted((running | found).values(), key=lambda one: (-abs(one.amount), one.key))

    def to_draft(self) -> list[Proposal]:
        return [one for one in self.proposals if self.ledger.state(one) in ("to_draft", "outdated")]

    def sections(self) -> list[Section]:
        env = self.env
        sections = [unposted(env, self.end)]
        if env.company.account_fiscal_country_id.code == "HU":
            sections.append(NavCheck(env, self.start, self.end).section())
        sections.append(self._section("vendor", env._("Expected Bills"), env._("No regular bill is missing.")))
        if has_purchase(env):
            sections.append(self._section("order", env._("Received, Not Billed"), env._("All that came is billed.")))
        sections.append(
            self._section("bill", env._("Paid in Advance"), env._("No bill's period reaches past this month."))
        )
        return [*sections, self._statements()]

    def _section(self, subject: str, title: str, all_clear: str) -> Section:
        rows = (self._row(one) for one in self.proposals if one.subject[0] == subject)
        return Section(subject, title, list(filter(None, rows)), all_clear)

    def _row(self, proposal: Proposal) -> Row | None:
        env, ledger, state = self.env, self.ledger, self.ledger.state(proposal)
        if state == "skipped" and not proposal.detail:
            return None
        status, tone = self._status(proposal)
        entry_ids = [entry.id for entry in ledger.entries.get(proposal.key, [])]
        buttons = []
        if self._may_draft and state in ("to_draft", "outdated"):
            buttons.append(Button(env._("Update") if entry_ids else env._("Draft"), "action_draft", [proposal.key]))
        if self._may_draft and proposal.amounts and state != "posted":
            is_skipped = ledger.is_skipped(proposal)
            label = env._("Include") if is_skipped else env._("Skip")
            buttons.append(Button(label, "action_skip", [proposal.key, not is_skipped]))
        return Row(
            proposal.name,
            proposal.detail or env._("The bill has come or has changed, so its entries are no longer needed."),
            ledger.currency.format(ledger.amount(proposal)) if proposal.detail else "",
            status,
            tone,
            self._subject_action(proposal),
            entries_of(proposal.name, env["account.move"], [("id", "in", entry_ids)]) if entry_ids else None,
            buttons,
        )

    @cached_property
    def _may_draft(self) -> bool:
        return self.env["account.move"].has_access("create") and self.end > self.ledger.lock_date

    def _status(self, proposal: Proposal) -> tuple[str, Tone]:
        env, is_accrual = self.env, proposal.kind == "accrual"
        match self.ledger.state(proposal):
            case "to_draft":
                return env._("To accrue") if is_accrual else env._("To defer"), "warning"
            case "outdated":
                return env._("Out of date"), "danger"
            case "drafted":
                return env._("Drafted"), "info"
            case "posted":
                return env._("Posted"), "success"
        if proposal.amounts or not proposal.amount:
            return env._("Skipped"), "muted"
        return (env._("Booked by Inventory"), "success") if is_accrual else (env._("Post the bill first"), "warning")

    def _subject_action(self, proposal: Proposal) -> dict[str, Any] | None:
        subject, record_id = proposal.subject
        if subject == "vendor":
            domain = [("commercial_partner_id", "=", record_id), ("move_type", "in", BILL_TYPES)]
            return bills_of(proposal.name, self.env["account.move"], domain)
        # Without a finding, the record may be gone.
        return (
            form_of("purchase.order" if subject == "order" else "account.move", record_id) if proposal.detail else None
        )

    def _statements(self) -> Section:
        env, rows = self.env, []
        for bill in statements_among_bills(env):
            name, detail = bill.message_main_attachment_id.name or bill.display_name, env._("It came among the bills.")
            buttons = [Button(env._("Compare"), "action_compare", [bill.id])] * bill.browse().has_access("write")
            rows.append(
                Row(name, detail, "", env._("To compare"), "warning", form_of(bill._name, bill.id), None, buttons)
            )
        dated = ["|", ("date", "=", False), "&", ("date", ">=", self.start), ("date", "<=", month_end(self.end, 1))]
        statements = env["ai.supplier.statement"].search([("company_id", "=", env.company.id), *dated])
        payables = payables_of(env, statements.partner_id)
        rows += [self._statement_row(one, payables) for one in statements]
        add = [Button(env._("Compare a Statement"), "action_new_statement")] * statements.browse().has_access("create")
        return Section("statements", env._("Supplier Statements"), rows, env._("None has been compared."), buttons=add)

    def _statement_row(self, record: models.Model, payables: dict[int, list]) -> Row:
        env, action = self.env, form_of(record._name, record.id)
        if not (record.partner_id and record.date):
            return Row(record.display_name, "", "", env._("Choose its vendor and date"), "warning", action)
        comparison = Comparison(env, record._statement(), record.date, payables[record.partner_id.id])
        amount, day = comparison.money(float(comparison.their_balance)), format_date(env, record.date)
        if comparison.agrees:
            return Row(record.partner_id.name, day, amount, env._("Agrees"), "success", action)
        return Row(record.partner_id.name, f"{day}. {comparison.summary}", amount, env._("Differs"), "warning", action)
