"""What the company owes, by when it is due."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from odoo import api, fields
from odoo.tools import format_amount, format_date

from ....lib.fence import escaped_json
from ...core.records.access_scope import AccessScope

# Each period's last day, counted from today. One more period follows.
PERIOD_ENDS = (-31, -1, 7, 14, 30, 60)
MAX_VENDORS = 2_000
_FIELDS = ("partner_id.name", "date", "date_maturity", "amount_residual")
_PAGE = Path(__file__).with_name("payables.html").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Payables:
    env: api.Environment
    today: date
    # A name and the amount in each period, the largest first.
    vendors: list[tuple[str, list[float]]]

    @classmethod
    def of_company(cls, env: api.Environment) -> "Payables":
        """In its currency, and net of refunds and payments that are not matched yet."""
        scope, today = AccessScope(env, "read"), fields.Date.context_today(env.user)
        lines = scope.model("account.move.line")
        for path in _FIELDS:
            scope.path(lines, path)
        domain = [
            ("company_id", "child_of", env.company.id),
            ("account_id.account_type", "=", "liability_payable"),
            ("parent_state", "=", "posted"),
            ("amount_residual", "!=", 0),
        ]
        groups = lines._read_group(domain, ["partner_id", "date_maturity:day", "date:day"], ["amount_residual:sum"])
        owed: dict[int, list[float]] = defaultdict(lambda: [0.0] * (len(PERIOD_ENDS) + 1))
        for partner, due, booked, residual in groups:
            owed[partner.id][bisect_left(PERIOD_ENDS, ((due or booked) - today).days)] -= residual
        ids = sorted(owed, key=lambda partner_id: -sum(map(abs, owed[partner_id])))
        named = env["res.partner"].with_context(active_test=False)
        found = named.search_fetch([("id", "in", list(filter(None, ids[:MAX_VENDORS])))], ["name"])
        names = {partner.id: partner.name for partner in found}
        vendors = [(names[partner_id], owed[partner_id]) for partner_id in ids if names.get(partner_id)]
        if others := [owed[partner_id] for partner_id in ids if not names.get(partner_id)]:
            vendors.append((env._("Others"), list(map(sum, zip(*others, strict=True)))))
        return cls(env, today, vendors)

    def periods(self) -> list[str]:
        return [
            self.env._("Over 30 days late"),
            self.env._("Up to 30 days late"),
            self.env._("Within 7 days"),
            self.env._("In 8 to 14 days"),
            self.env._("In 15 to 30 days"),
            self.env._("In 31 to 60 days"),
            self.env._("Later"),
        ]

    def summary(self) -> dict[str, object]:
        currency, periods = self.env.company.currency_id, self.periods()
        totals = [sum(amounts[index] for _name, amounts in self.vendors) for index in range(len(periods))]
        return {
            "company": self.env.company.name,
            "total": format_amount(self.env, sum(totals), currency),
            "overdue": format_amount(self.env, sum(totals[: bisect_left(PERIOD_ENDS, 0)]), currency),
            "periods": " · ".join(
                f"{period}: {format_amount(self.env, total, currency)}"
                for period, total in zip(periods, totals, strict=True)
                if not currency.is_zero(total)
            ),
        }

    def page(self) -> str:
        currency = self.env.company.currency_id
        data = {
            "heading": f"{self.env.company.name} · {format_date(self.env, self.today)} · {currency.name}",
            "periods": self.periods(),
            "latePeriods": bisect_left(PERIOD_ENDS, 0),
            "vendors": [(name, list(map(currency.round, amounts))) for name, amounts in self.vendors],
            "decimals": currency.decimal_places,
            "locale": (self.env.lang or "en_US").partition("@")[0].replace("_", "-"),
            "search": self.env._("Find a vendor"),
            "all": self.env._("All periods"),
        }
        return _PAGE.replace("DATA", escaped_json(data), 1)
