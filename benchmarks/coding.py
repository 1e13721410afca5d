"""Replay a year of PDFs through the playbook. A reviewer puts each bill right and posts it before the next comes.

The shares are of all lines from vendors who have a posted bill. One doubtful line makes a whole bill wait, until the
reviewer chooses an account for it under Accounts and Taxes. That line counts as left, and the bill's other lines as the
playbook coded them. `right_unaided` counts only the lines of bills that did not wait at all.
`wrong_new_account` is the part of `wrong` that no history could have got right: the reviewer chose an account that the
vendor's bills had never gone to. `wrong_commonest_account` is the baseline: the vendor's commonest account so far on
every line. `no_warning` is the share of `correct_bills`, those with every line right, that could be posted in bulk.
"""

import argparse
from collections import Counter, defaultdict
from typing import Any

from odoo import Command, models

from ..lib.coding.wording import with_code
from ..scripts.running import committed_environment
from .books.ledger import Ledger
from .books.year import Bill, Item, year_of_bills
from .invoices.simple import make_line

MAX_WRONG = 0.01


def main(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="./dev bench coding")
    parser.add_argument("--vendors", type=int, default=24)
    parser.add_argument("--seed", type=int, default=2025)
    options = parser.parse_args(arguments)
    bills, counts = year_of_bills(options.vendors, options.seed), Counter[str]()
    booked: dict[int, list[Item]] = defaultdict(list)
    with committed_environment() as env:
        ledger = Ledger(env)
        vendors = [ledger.vendor(number) for number in range(options.vendors)]
        for number, bill in enumerate(bills, 1000):
            verdicts = _replay(ledger, vendors[bill.vendor], f"SZ-2025/{number}", bill)
            if earlier := booked[bill.vendor]:
                counts.update(verdicts)
                counts["wrong_new_account"] += sum(
                    verdict == "wrong" and all(item.account != one.account for one in earlier)
                    for item, verdict in zip(bill.items, verdicts, strict=False)
                )
                counts["wrong_commonest_account"] += _errors_of_commonest(earlier, bill)
            earlier += bill.items
    lines = counts["right"] + counts["wrong"] + counts["left"]
    names = ("right", "wrong", "left", "right_unaided", "wrong_new_account", "wrong_commonest_account")
    shares = {name: round(counts[name] / lines, 4) for name in names}
    return {
        "bills": len(bills),
        "lines": lines,
        **shares,
        "correct_bills": counts["correct_bill"],
        "no_warning": round(counts["no_warning"] / counts["correct_bill"], 4),
        "to_limit": round(shares["wrong"] / MAX_WRONG, 2),
    }


def _replay(ledger: Ledger, vendor: models.Model, number: str, bill: Bill) -> list[str]:
    printed = [make_line(item.description, 1, item.price, item.rate, product_code=item.code) for item in bill.items]
    draft = ledger.draft(ledger.invoice(vendor, number, bill.day, printed), bill.language)
    (result,) = draft.with_user(ledger.agent).ai_complete_bills()
    if result["outcome"] != "filled":
        _choose_once(ledger, bill)
    verdicts = [_verdict(ledger, draft.invoice_line_ids, item) for item in bill.items]
    is_correct = set(verdicts) == {"right"}
    of_bill = ["correct_bill"] * is_correct + ["no_warning"] * (is_correct and draft.ai_skills_status == "ready")
    if not is_correct:
        lines = [
            ledger.line(with_code(one.code, one.description), one.price, one.account, one.tax) for one in bill.items
        ]
        header = {"partner_id": vendor.id, "ref": number, "invoice_date": bill.day}
        draft.write({**header, "invoice_line_ids": [Command.clear(), *lines]})
    draft.action_post()
    ledger.env.cr.flush()
    return verdicts + of_bill + ["right_unaided"] * (verdicts.count("right") if result["outcome"] == "filled" else 0)


def _choose_once(ledger: Ledger, bill: Bill) -> None:
    """An account that no line belongs on, so that the choice itself gets nothing right."""
    tables = ledger.env["ai.bill.open.lines"]
    table = tables.browse(tables.action_open().get("res_id"))
    taxes = {str(item.rate): ledger.tax(item.tax) for item in bill.items}
    for row in table.row_ids:
        row.update({"account_id": ledger.account("chosen"), "tax_id": taxes.get(row.rate)})
    if table:
        table.action_fill()


def _verdict(ledger: Ledger, lines: models.Model, item: Item) -> str:
    line = (lines.filtered(lambda line: item.description in line.name) or lines)[:1]
    if not line or line.ai_skills_basis == "person":
        return "left"
    return (
        "right" if (line.account_id, line.tax_ids) == (ledger.account(item.account), ledger.tax(item.tax)) else "wrong"
    )


def _errors_of_commonest(earlier: list[Item], bill: Bill) -> int:
    """Each line takes the vendor's commonest account, and its commonest tax at that rate."""
    ((account, _count),) = Counter(item.account for item in earlier).most_common(1)
    taxes = {
        rate: Counter(item.tax for item in earlier if item.rate == rate).most_common(1)[0][0]
        for rate in {item.rate for item in earlier}
    }
    return sum((account, taxes.get(item.rate, item.tax)) != (item.account, item.tax) for item in bill.items)
