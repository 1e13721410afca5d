"""Costs of the month that are not booked in it: bills that were booked later, and regular ones that have not come."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date

from odoo.tools import groupby

from .costs import Cost, Split, summed
from .entries import Ledger, Proposal, accrual
from .month import month_end, month_name

HISTORY_MONTHS = 9
_MIN_BILLS, _USUAL_OF = 3, 6
# A longer period is a contract of its own, such as a yearly licence beside a monthly fee.
_MAX_REGULAR_DAYS = 100


def expected_bills(ledger: Ledger, costs: list[Cost], with_goods: Collection[int]) -> Iterator[Proposal]:
    """Yield one for each vendor. Those in `with_goods` have unbilled goods, and get no estimate beside them."""
    env, end = ledger.env, ledger.end
    by_vendor = dict(groupby(costs, lambda cost: cost.vendor))
    for vendor in env["res.partner"].browse(by_vendor):
        own = by_vendor[vendor.id]
        late = [one for one in own if one.booked > end and one.is_movable and not one.is_ordered and one.used_by(end)]
        known = ledger.rounded(summed((one.coding, one.used_by(end)) for one in late))
        last, usual = _missing(own, end) if vendor.active and vendor.id not in with_goods else (None, {})
        # Last month's accrual has been reversed, so this one holds both months.
        is_overdue = last == month_end(end, -2) and f"vendor/{vendor.id}/{month_end(end, -1)}" in ledger.accrued_before
        months = 1 + is_overdue
        split = ledger.rounded(summed([*known.items(), *[*usual.items()] * months]))
        details = []
        if last and usual:
            details.append(env._("No bill yet. The last one was for %s.", month_name(env, last)))
            details += [env._("Two months are accrued.")] * is_overdue
        if known:
            details.append(env._("Booked after this month: %s.", ", ".join(dict.fromkeys(one.number for one in late))))
        if split:
            key, name = f"vendor/{vendor.id}/{end}", vendor.name or ""
            amounts, estimated = accrual(split, end), 0 if known else months
            yield Proposal(key, name, " ".join(details), vendor.id, amounts, sum(split.values()), estimated)


def _missing(costs: list[Cost], end: date) -> tuple[date | None, Split]:
    """Return a regular vendor's last billed month and its usual costs, unless it has billed this month."""
    months: dict[date, list[tuple[Cost, float]]] = defaultdict(list)
    contracts = set()
    for cost in costs:
        covered = cost.months()
        if cost.start and cost.end and (cost.end - cost.start).days > _MAX_REGULAR_DAYS:
            contracts |= {cost.account} if end in covered else set()
        elif cost.stands and end in covered:
            return None, {}
        elif cost.is_expense and not cost.is_ordered and cost.stands:
            for month in (month for month in covered if month < end):
                months[month].append((cost, cost.amount / len(covered)))
    ago = {count for count in range(1, HISTORY_MONTHS + 1) if month_end(end, -count) in months}
    is_regular = len(ago & {1, 2, 3, 4}) >= _MIN_BILLS or ago == {3, 6, 9}
    if not is_regular or len({cost.bill for own in months.values() for cost, _amount in own}) < _MIN_BILLS:
        return None, {}
    splits = [summed((cost.coding, amount) for cost, amount in months[month]) for month in sorted(months)[-_USUAL_OF:]]
    # A real month, so that its accounts add up to its amount.
    usual = sorted(splits, key=lambda split: sum(split.values()))[len(splits) // 2]
    return max(months), {coding: amount for coding, amount in usual.items() if coding[0] not in contracts}
