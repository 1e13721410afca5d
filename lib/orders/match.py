"""Choosing the order line for each line of a bill.

Two orders have the same screws at the same price. The quantity tells which one is billed:

>>> screw = Article(1, ("Wood screw 4x50",))
>>> def ordered(number, quantity):
...     return OrderLine(number, f"P0000{number}", screw, Decimal(12), Decimal(quantity), Decimal(quantity))
>>> def matched(quantity, price=12):
...     item = Item("Wood screw 4x50", Decimal(quantity), Decimal(price))
...     (link,) = link_items([item], [ordered(1, 100), ordered(2, 250)])
...     return [(share.line.order, int(share.quantity)) for share in link.shares], link.is_sure
>>> matched(250)
([('P00002', 250)], True)
>>> matched(350)
([('P00001', 100), ('P00002', 250)], True)

Part of a delivery could be from either, so the older order is only a guess:

>>> matched(40)
([('P00001', 40)], False)
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from .articles import Catalogue, Evidence, is_other_size
from .references import cites, key_of
from .units import size_of
from .values import Article, Item, Link, OrderLine, Share

ONE = Decimal(1)
# What rounding may do to a price or a quantity, as a share of it.
_ROUNDING = Decimal("0.002")
# Beyond this ratio to the order's price, a line is in another unit, for another thing, or a rebate.
_FAR = Decimal("1.6")
_MAX_PARTS, _MAX_COMBINED = 4, 12


class _Option(NamedTuple):
    """An order line, held against one line of the bill."""

    line: OrderLine
    evidence: Evidence
    # The bill's, in the order's unit.
    quantity: Decimal
    price: Decimal
    is_unit_sure: bool
    # What may be billed or credited now, and what could ever be.
    due: Decimal
    left: Decimal

    @property
    def is_same_price(self) -> bool:
        return _same(self.price, self.line.price)

    @property
    def is_exact(self) -> bool:
        return _same(self.quantity, self.due if self.due > 0 else self.left)

    @property
    def fits(self) -> bool:
        return self.quantity <= self.due or _same(self.quantity, self.due)

    @property
    def repeats(self) -> bool:
        """Whether an earlier bill, or all of them together, had this very line."""
        return self.is_same_price and any(_same(self.quantity, one) for one in (*self.line.earlier, self.line.billed))

    @property
    def is_plain(self) -> bool:
        return self.is_exact and self.fits

    @property
    def is_same_thing(self) -> bool:
        is_known = self.evidence == Evidence.SURE or (self.evidence == Evidence.LIKELY and self.is_same_price)
        return is_known and self.is_unit_sure

    @property
    def score(self) -> int:
        return 3 * self.is_same_price + 2 * self.is_exact + 2 * self.fits


def link_items(items: Sequence[Item], lines: Sequence[OrderLine]) -> list[Link | None]:
    """None for a line that no order has. A link to a line with too little left stands, for the checks to flag."""
    return _Matcher(items, lines).links()


def share_of(item: Item, line: OrderLine) -> Share:
    """For a link that a person has chosen."""
    size, _is_sure = _unit_size(item, line, line.billable - line.billed)
    return Share(line, abs(item.quantity) * size)


class _Matcher:
    def __init__(self, items: Sequence[Item], lines: Sequence[OrderLine]) -> None:
        self.lines, self.billed = lines, {line.id: line.billed for line in lines}
        self.has_cited = any(line.is_cited for line in lines)
        self.by_article: dict[Article, list[OrderLine]] = defaultdict(list)
        for line in lines:
            self.by_article[line.article].append(line)
        orders = {key_of(line.order): line.order for line in lines if line.is_cited}
        self.named = [{name for name in orders.values() if cites(item.description, [], name)} for item in items]
        self.items = [_without(item, names) for item, names in zip(items, self.named, strict=True)]
        self.copies = Counter(self.items)
        catalogue = Catalogue(self.by_article)
        self.found = [catalogue.find(item) for item in self.items]
        # The orders of this bill's sure links.
        self.on_bill: set[str] = set()
        # For how many of the bill's lines an order has the product, and for how many the quantity too.
        self.support: Counter[str] = Counter()
        for place in range(len(items)):
            options = self._options(place)
            self.support.update({one.line.order for one in options})
            self.support.update({one.line.order for one in options if one.is_exact or one.repeats})

    def links(self) -> list[Link | None]:
        """The best links go first: they use up their lines, and tell which orders the bill is about."""
        links: dict[int, Link] = {}
        places = [place for place, item in enumerate(self.items) if item.quantity]
        for is_good in (self._takes_what_is_due, self._takes_what_is_due, attrgetter("is_sure"), bool):
            for place in places:
                if place not in links and (link := self._link(place)) and is_good(link):
                    links[place] = self._taken(link, self.items[place])
        for place in places:
            if not self.found[place] and (link := self._by_figures(self.items[place])):
                links[place] = self._taken(link, self.items[place])
        doubtful = self._doubtful([share.line for link in links.values() for share in link.shares])
        for place, link in links.items():
            if any(share.line.id in doubtful for share in link.shares):
                links[place] = replace(link, is_sure=False)
        return [links.get(place) for place in range(len(self.items))]

    def _takes_what_is_due(self, link: Link) -> bool:
        return link.is_sure and all(
            _same(quantity, abs(line.billable - self.billed[line.id])) for line, quantity in link.shares
        )

    def _doubtful(self, linked: list[OrderLine]) -> set[int]:
        """Almost any line fits into some open order, even one that is billed twice.

        So an order that the bill does not cite must be left with nothing due, or be the only one for the product.
        """
        unsettled = {
            line.order
            for line in self.lines
            if not any(_same(self.billed[line.id], whole) for whole in (line.billable, line.ordered))
        }
        is_one_order = len({line.order for line in linked}) == 1
        orders_for = Counter(product for product, _order in {(one.article.product, one.order) for one in self.lines})
        return {
            line.id
            for line in linked
            if not line.is_cited
            and line.order in unsettled
            and not (is_one_order and orders_for[line.article.product] == 1)
        }

    def _taken(self, link: Link, item: Item) -> Link:
        for line, quantity in link.shares:
            self.billed[line.id] += quantity.copy_sign(item.quantity)
            self.on_bill |= {line.order} if link.is_sure else set()
        return link

    def _options(self, place: int) -> list[_Option]:
        item = self.items[place]
        options = [
            self._option(item, line, evidence)
            for article, evidence in self.found[place].items()
            for line in self.by_article[article]
            if item.quantity and (evidence > Evidence.SIMILAR or not item.is_extra)
        ]
        # A rebate takes no goods back.
        return [one for one in options if item.quantity > 0 or (one.left > 0 and one.price * _FAR >= one.line.price)]

    def _link(self, place: int) -> Link | None:
        item, options = self.items[place], self._options(place)
        if not options:
            return None
        cited = [one for one in options if one.line.order in self.named[place]]
        cited = cited or [one for one in options if one.line.is_cited]
        if _is_miscited(cited, options):
            cited = []
        pool = cited or [one for one in options if one.left > 0 or one.repeats or self._was_on_bill(one)]
        if not pool:
            return Link((), closed=max((one.line for one in options), key=lambda line: line.id))
        best, *others = pool = sorted(pool, key=self._rank)
        may_spread = not (best.repeats or self._was_on_bill(best))
        link = (None if best.is_plain else _divided(pool, may_spread)) or Link(
            (Share(best.line, best.quantity),),
            best.is_same_thing and all(self._beats(item, best, other) for other in others),
        )
        # The document names other orders than this one.
        return replace(link, is_sure=False) if self.has_cited and not cited else link

    def _was_on_bill(self, option: _Option) -> bool:
        """Whether another line of this bill has just taken the same."""
        return _same(option.quantity, self.billed[option.line.id] - option.line.billed)

    def _rank(self, option: _Option) -> tuple:
        """What is due comes first. Otherwise a line that repeats an earlier one is taken for that one, billed again."""
        line, is_repeated = option.line, option.repeats or self._was_on_bill(option)
        return (
            not (option.is_plain and option.is_same_price),
            -self.support[line.order],
            not (option.is_exact or is_repeated),
            option.left <= 0 and not is_repeated,
            -option.score,
            option.quantity > option.left,
            line.order not in self.on_bill,
            line.id if option.left > 0 else -line.id,
        )

    def _beats(self, item: Item, best: _Option, other: _Option) -> bool:
        if best.left <= 0 < other.left:
            return False
        if other.left <= 0:
            return best.is_exact or not other.repeats
        if other.is_same_price > best.is_same_price or other.is_exact > best.is_exact:
            return False
        if other.repeats and not best.is_exact and item.quantity > 0:
            return False
        if other.score < best.score:
            return best.is_same_price > other.is_same_price or best.is_exact or (best.fits and other.due <= 0)
        is_on_bill = best.line.order in self.on_bill and other.line.order not in self.on_bill
        # Two equal lines for two equal orders may go either way.
        return best.is_exact and (is_on_bill or self.copies[item] > 1 or best.line.order == other.line.order)

    def _by_figures(self, item: Item) -> Link | None:
        """A guess for wording that says nothing: the price of a line that is due, with its quantity or its order."""
        if item.is_extra or item.product:
            return None
        priced = (line for line in self.lines if _same(item.price, line.price))
        options = [self._option(item, line, Evidence.SIMILAR) for line in priced]
        options = [
            one
            for one in options
            if one.left > 0
            and (one.is_exact or (one.line.is_cited and one.fits))
            and not is_other_size(item, one.line.article)
        ]
        best = max(options, key=lambda one: (one.line.is_cited, one.score, -one.line.id), default=None)
        return best and Link((Share(best.line, best.quantity),))

    def _option(self, item: Item, line: OrderLine, evidence: Evidence) -> _Option:
        billed = self.billed[line.id]
        due, left = line.billable - billed, max(line.ordered, line.billable) - billed
        if item.quantity < 0:
            due, left = -due, billed
        size, is_sure = _unit_size(item, line, due if due > 0 else left)
        return _Option(line, evidence, abs(item.quantity) * size, item.price / size, is_sure, due, left)


def _is_miscited(cited: list[_Option], options: list[_Option]) -> bool:
    """Whether the cited orders have no room for the line and never had it, while another waits for exactly this."""
    has_it = any(one.repeats or one.quantity <= one.left for one in cited)
    return not has_it and not (cited and _divided(cited)) and any(one.is_plain for one in options if one not in cited)


def _divided(pool: list[_Option], may_spread: bool = True) -> Link | None:
    """One line of the bill for what is due on several, in one unit. To spread is to fill the oldest first."""
    best = pool[0]
    due = [
        one
        for one in pool[:_MAX_COMBINED]
        if one.due > 0 and one.quantity == best.quantity and one.line.article.product == best.line.article.product
    ]
    due.sort(key=lambda one: one.line.id)
    exact = [
        group
        for size in range(2, _MAX_PARTS + 1)
        for group in combinations(due, size)
        if sum(one.due for one in group) == best.quantity
    ]
    if exact:
        is_one_whole_order = any(_same(one.quantity, one.left) for one in due)
        is_only_way = len(exact) == 1 and not best.fits and not is_one_whole_order
        is_sure = is_only_way and all(one.is_same_thing for one in exact[0])
        return Link(tuple(Share(one.line, one.due) for one in exact[0]), is_sure)
    if not may_spread or best.fits or best.is_exact or sum(one.due for one in due) < best.quantity:
        return None
    shares, rest = [], best.quantity
    for one in due:
        shares += [Share(one.line, min(rest, one.due))] if rest > 0 else []
        rest -= one.due
    return Link(tuple(shares))


def _unit_size(item: Item, line: OrderLine, wanted: Decimal) -> tuple[Decimal, bool]:
    """How many of the order's unit are in one printed unit, and whether that is sure."""
    named = size_of(item.unit, line.unit_sizes)
    if not (item.price and line.price):
        return named or ONE, True
    ratio = item.price / line.price
    # An order's "unit" may itself be the dozen or the box that is printed.
    for size in filter(None, (named, ONE)):
        if 1 / _FAR < ratio / size < _FAR:
            return size, True
    # A pack that the books don't know: both the quantity and the price must bear it out.
    size = wanted / abs(item.quantity)
    is_whole = size > 0 and _same(max(size, 1 / size), max(size, 1 / size).to_integral_value())
    if is_whole and 1 / _FAR < ratio / size < _FAR:
        return size, bool(item.unit) and named != 1 and _same(ratio, size)
    if item.quantity > 0 and _same(max(ratio, 1 / ratio), pack := max(ratio, 1 / ratio).to_integral_value()):
        size = pack if ratio > 1 else 1 / pack
        if item.unit and named != 1 and abs(item.quantity) * size <= wanted:
            return size, False
    return named or ONE, ratio > (named or ONE)


def _without(item: Item, orders: set[str]) -> Item:
    """An order's number is no part of the wording."""
    keys = set(map(key_of, orders))
    return replace(item, description=" ".join(word for word in item.description.split() if key_of(word) not in keys))


def _same(one: Decimal, other: Decimal) -> bool:
    return abs(one - other) <= _ROUNDING * abs(other)
