"""An account and a tax to offer a person for each open line, with the source of both."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from odoo import models

from ....lib.coding.suggestions import Account, Suggester
from ....lib.coding.topics import SERVICES, is_no_cost, topic_of
from ....lib.coding.wording import split_code
from ....lib.invoice.values import Party
from .ai_vendor_rule import CODABLE_ACCOUNTS
from .history import History, Rates
from .zero_rates import ZeroRates

_ACCOUNT_KINDS = {
    **dict.fromkeys(("expense", "expense_direct_cost", "expense_other"), "expense"),
    **dict.fromkeys(("asset_fixed", "asset_non_current"), "fixed_asset"),
    **dict.fromkeys(("asset_current", "asset_prepayments"), "current_asset"),
}


@dataclass
class Offer:
    account: int | None = None
    account_source: str | None = None
    # The other vendor's bill that the account is from.
    bill: int | None = None
    taxes: tuple[int, ...] = ()
    tax_source: str | None = None


class Suggestions:
    """For one company. Each line is an `OpenLine` as a review stores it."""

    def __init__(self, company: models.Model) -> None:
        self.company = company.with_company(company)
        self.env, self.rates = self.company.env, Rates(self.company)

    def for_lines(self, review: models.Model, vendor: models.Model) -> list[Offer]:
        """One for each of the review's open lines."""
        lines, printed = review.open_lines, review.supplier or {}
        zero_rates = ZeroRates(self.rates, vendor, Party(tax_numbers=printed.get("tax_numbers") or []))
        bill = review.move_id
        # A line's amount is in the bill's currency, and the threshold in the company's.
        threshold = self.company.ai_skills_asset_threshold * (bill.invoice_currency_rate or 1)
        offers = [self._account_for(line, vendor, threshold) for line in lines]
        by_model = self._by_model(bill) if any(not offer.account for offer in offers) else {}
        for line, offer in zip(lines, offers, strict=True):
            if not offer.account and by_model.get(line["label"]) in {one.id for one in self.chart}:
                offer.account, offer.account_source = by_model[line["label"]], "model"
            offer.taxes, offer.tax_source = self._taxes_for(line, zero_rates, _is_goods(line, vendor))
        return offers

    def unsuggested(self, bill: models.Model, lines: list[dict[str, Any]], vendor: models.Model) -> list[str]:
        """The labels of the lines that have no suggestion, and that no model was asked about."""
        labels = (line["label"] for line in lines if line["label"] and not self._account_for(line, vendor, 0).account)
        asked = self._by_model(bill) if lines else {}
        return [label for label in dict.fromkeys(labels) if label not in asked]

    def _by_model(self, bill: models.Model) -> dict[str, int | None]:
        answers = self.env["ai.bill.answer"].sudo().search([("move_id", "=", bill.id)])
        return {label: account for answer in answers for label, account in (answer.accounts or {}).items()}

    def _account_for(self, line: dict[str, Any], vendor: models.Model, threshold: float) -> Offer:
        if line["account"]:
            return Offer(line["account"], "history")
        is_dear = 0 < threshold < line["amount"] / max(line["quantity"], 1)
        found = self._suggester.account_for(_wording(line), line["is_advance"], is_dear)
        # A garage's "labour" is a repair.
        is_vague = not found or (found.source == "chart" and topic_of(_wording(line)) is SERVICES)
        if is_vague and not line["is_advance"] and not is_no_cost(line["label"]):
            found = self._suggester.account_for_vendor(vendor.name or "", _is_goods(line, vendor)) or found
        return Offer(*found) if found else Offer()

    def _taxes_for(
        self, line: dict[str, Any], zero_rates: ZeroRates, is_goods: bool
    ) -> tuple[tuple[int, ...], str | None]:
        rate = Decimal(line["rate"])
        if line["taxes"] is not None:
            return tuple(line["taxes"]), "history"
        if rate:
            return self._usual_taxes.get(rate, ((), None))
        if tax := zero_rates.tax_for(line["regime"], is_goods):
            return (tax,), "regime"
        tax = zero_rates.likely_tax_abroad(is_goods)
        return ((tax,), "abroad") if tax else ((), None)

    @cached_property
    def _of_others(self) -> list:
        return History(self.env["res.partner"], self.rates).of_others()

    @cached_property
    def chart(self) -> list[Account]:
        accounts = self.env["account.account"]
        domain = [*accounts._check_company_domain(self.company), *CODABLE_ACCOUNTS]
        found = accounts.search([*domain, ("account_type", "in", list(_ACCOUNT_KINDS))])
        return [
            Account(one.id, one.name, _ACCOUNT_KINDS[one.account_type])  # type: ignore[arg-type]
            for one in found.with_context(lang="en_US")
        ]

    @cached_property
    def _suggester(self) -> Suggester:
        usable = {one.id for one in self.chart}
        return Suggester(self.chart, [one for one in self._of_others if one.coding.account in usable])

    @cached_property
    def _usual_taxes(self) -> dict[Decimal, tuple[tuple[int, ...], str | None]]:
        """By rate: the commonest on the latest bills, or else the company's default tax, or else the chart's first."""
        usable, used = self.rates.purchase_taxes, defaultdict[Decimal, Counter](Counter)
        usual: dict[Decimal, tuple[tuple[int, ...], str | None]] = {
            self.rates.of(tax.ids): ((tax.id,), "chart")
            for tax in [*reversed(usable), *self.company.account_purchase_tax_id]
        }
        for one in self._of_others:
            if set(one.coding.taxes) <= set(usable.ids):
                used[one.rate][one.coding.taxes] += 1
        return usual | {rate: (counts.most_common(1)[0][0], "other_vendors") for rate, counts in used.items()}


def _wording(line: dict[str, Any]) -> str:
    """With its unit where only that tells what is billed, as clicks or kWh do."""
    unit = line.get("unit") or ""
    return unit if topic_of(unit) and not topic_of(line["label"]) else line["label"]


def _is_goods(line: dict[str, Any], vendor: models.Model) -> bool:
    """Counted or numbered things that are no known service. Goods that cross a border print no reverse charge."""
    if topic := topic_of(_wording(line)) or topic_of(vendor.name or ""):
        return topic.nature in ("durable", "consumable") or line["regime"] == "intra_eu"
    is_counted = line["quantity"] > 1 and line["regime"] != "reverse_charge"
    return is_counted or bool(split_code(line["label"])[0]) or line["regime"] == "intra_eu"
