"""What a person says that a bank transaction pays."""

from dataclasses import dataclass

from odoo import models

from .... import compat


@dataclass(frozen=True)
class Choice:
    item_ids: list[int]
    # For the whole amount, or for what the items leave over. Either may be empty.
    account: models.Model
    partner: models.Model

    def __bool__(self) -> bool:
        return bool(self.item_ids or self.account)


def usable_accounts(line: models.Model) -> list:
    """A domain. Money between two bank accounts goes through the transfer account."""
    return [
        *line.env["account.account"]._check_company_domain(line.company_id),
        compat.USABLE_ACCOUNT,
        ("account_type", "not in", ("asset_cash", "liability_credit_card", "off_balance")),
        ("id", "not in", (line.journal_id.suspense_account_id | line.journal_id.default_account_id).ids),
    ]
