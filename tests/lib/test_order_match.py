"""Choosing among order lines, with no database."""

from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from ...lib.orders.match import link_items
from ...lib.orders.values import Article, Item, OrderLine

SCREW, PLUG = Article(1, ("Wood screw 4x50",)), Article(2, ("Wall plug 8x40",))


def ordered(order, quantity, earlier=(), article=SCREW, is_cited=False):
    """All of it has been received. `earlier` are the quantities that were billed."""
    quantity, earlier = Decimal(quantity), tuple(map(Decimal, earlier))
    facts = Decimal(12), quantity, quantity, sum(earlier, Decimal(0)), earlier, is_cited
    return OrderLine(order * 10 + article.product, f"P0000{order}", article, *facts)


def linked(quantities, lines):
    links = link_items([Item(SCREW.names[0], Decimal(one), Decimal(12)) for one in quantities], lines)
    return [(int(link.shares[0].line.order[1:]), link.is_sure) for link in links]


@pytest.mark.parametrize(
    ("quantities", "lines", "expected"),
    [
        pytest.param([40], [ordered(1, 100)], [(1, True)], id="part of the only order"),
        pytest.param([50], [ordered(1, 100, [100]), ordered(2, 300)], [(2, False)], id="merely fits"),
        pytest.param([100], [ordered(1, 100, [25, 75]), ordered(2, 300)], [(1, False)], id="two bills again as one"),
        pytest.param([100], [ordered(1, 100, [100]), ordered(2, 100)], [(2, True)], id="ordered again"),
        pytest.param([36, 36], [ordered(1, 36), ordered(2, 90)], [(1, False), (1, False)], id="printed twice"),
        pytest.param([30, 60], [ordered(1, 100, [100]), ordered(2, 90)], [(2, True)] * 2, id="in two lots"),
        pytest.param([70], [ordered(1, 100, [100], is_cited=True), ordered(2, 70)], [(2, False)], id="old number"),
        pytest.param(
            [70],
            [ordered(1, 100, [100]), ordered(2, 70), ordered(2, 5, article=PLUG)],
            [(2, False)],
            id="leaves a line of its order due",
        ),
    ],
)
def test_which_order_and_whether_it_is_sure(quantities, lines, expected):
    assert linked(quantities, lines) == expected


def test_a_whole_order_that_is_billed_before_all_of_it_came():
    first, second = replace(ordered(1, 300), billable=Decimal(150)), replace(ordered(2, 400), billable=Decimal(250))
    assert linked([400], [replace(first, billed=Decimal(180)), second]) == [(2, False)]
    assert linked([400], [first, second]) == [(1, False)]


def test_a_lines_shares_add_up_to_its_quantity():
    rng = Random(3)
    for _case in range(300):
        lines = [
            ordered(order, rng.choice((10, 20, 30)), rng.choice(([], [10])), is_cited=rng.random() < 0.3)
            for order in range(1, rng.randint(2, 6))
        ]
        items = [Item(SCREW.names[0], Decimal(rng.choice((-10, 5, 10, 30, 50))), Decimal(12)) for _line in range(3)]
        for item, link in zip(items, link_items(items, lines), strict=True):
            assert not (link and link.shares) or sum(share.quantity for share in link.shares) == abs(item.quantity)
