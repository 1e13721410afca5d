"""An account to offer a person, for a line that the vendor's own bills don't settle.

Other vendors' bills come first, then the names in the chart of accounts:

>>> from decimal import Decimal
>>> from .values import Coding
>>> chart = [Account(522, "Rent cost", "expense"), Account(523, "Shipping and storage costs", "expense")]
>>> booked = [Precedent(9, 0, "Courier, Vienna", Decimal(27), Coding(600))]
>>> suggester = Suggester(chart, booked)
>>> suggester.account_for("Ocean freight")
Suggestion(account=600, source='other_vendors', bill=9)
>>> suggester.account_for("Raktár bérleti díj")
Suggestion(account=522, source='chart', bill=None)
"""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from .peers import Peers
from .topics import ADVANCE, GOODS, IMPORT_VAT, Topic, topic_of
from .values import Precedent
from .wording import subject_of


class Account(NamedTuple):
    id: int
    name: str
    kind: Literal["expense", "fixed_asset", "current_asset"]


class Suggestion(NamedTuple):
    account: int
    source: Literal["other_vendors", "chart", "vendor_name", "goods"]
    bill: int | None = None


class Suggester:
    def __init__(self, chart: Sequence[Account], of_others: Sequence[Precedent]) -> None:
        self._chart, self._of_others, self._peers = chart, of_others, Peers(of_others)

    def account_for(self, description: str, is_advance: bool = False, is_dear: bool = False) -> Suggestion | None:
        """`is_dear` says that one piece costs more than the fixed-asset threshold."""
        topic = ADVANCE if is_advance else topic_of(description)
        if topic and topic.nature == "durable" and is_dear:
            return self._in_chart(topic, "fixed_asset")
        if topic is not ADVANCE and (found := _commonest(self._peers.similar(description))):
            return found
        return self._for_topic(topic) if topic else self._named_alike(description)

    def account_for_vendor(self, name: str, sells_goods: bool) -> Suggestion | None:
        """Where no line's wording tells: by the vendor's trade, as in "Hotel Sonne"."""
        topic = topic_of(name)
        if topic and topic.is_running_cost and (found := self._for_topic(topic)):
            return found._replace(source="vendor_name")
        found = self._in_chart(GOODS, "expense") if sells_goods else None
        return found and found._replace(source="goods")

    def _for_topic(self, topic: Topic) -> Suggestion | None:
        if found := _commonest([one for one in self._of_others if topic_of(one.label) is topic]):
            return found
        return self._in_chart(topic, "current_asset" if topic in (ADVANCE, IMPORT_VAT) else "expense")

    def _in_chart(self, topic: Topic, kind: str) -> Suggestion | None:
        ranks = {one.id: topic.account_rank(one.name) for one in self._chart if one.kind == kind}
        fitting = {account: rank for account, rank in ranks.items() if rank is not None}
        return Suggestion(min(fitting, key=fitting.__getitem__), "chart") if fitting else None

    def _named_alike(self, description: str) -> Suggestion | None:
        """The one expense account that is called just what the line says, such as "Security"."""
        subject = subject_of(description)
        named = [one for one in self._chart if one.kind == "expense" and frozenset() < subject_of(one.name) <= subject]
        return Suggestion(named[0].id, "chart") if len(named) == 1 else None


def _commonest(precedents: list[Precedent]) -> Suggestion | None:
    for account, _count in Counter(one.coding.account for one in precedents).most_common(1):
        return Suggestion(
            account, "other_vendors", next(one.bill for one in precedents if one.coding.account == account)
        )
    return None
