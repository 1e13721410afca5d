"""What the company owes, by when it is due."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from odoo import api, fields
from odoo.tools import format_amount, format_date

from ....lib.fence import escaped_json
from ..aged_balances.balances import Balance, balances

# Each period's last day, counted from today. One more period follows.
PERIOD_ENDS = (-91, -61, -31, -1, 7, 14, 30, 60)
MAX_VENDORS = 2_000
_PAGE = Path(__file__).with_name("payables.html").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Payables:
    env: api.Environment
    today: date
    vendors: list[Balance]

    @classmethod
    def of_company(cls, env: api.Environment) -> "Payables":
        """In its currency, and net of refunds and payments that are not matched yet."""
        today = fields.Date.context_today(env.user)
        return cls(env, today, balances(env, "payable", today, PERIOD_ENDS, MAX_VENDORS))

    def periods(self) -> list[str]:
        return [
            self.env._("Over 90 days late"),
            self.env._("61 to 90 days late"),
            self.env._("31 to 60 days late"),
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
            "vendors": self.vendors,
            "decimals": currency.decimal_places,
            "locale": (self.env.lang or "en_US").partition("@")[0].replace("_", "-"),
            "search": self.env._("Find a vendor"),
            "all": self.env._("All periods"),
        }
        return _PAGE.replace("DATA", escaped_json(data), 1)
