"""Documents that look like a bill and must not be booked."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from .arrange import beside, letterhead, lines, on_right, sums
from .blocks import Block, Columns, Document, Gap, NewPage, Table, Text
from .sheet import Sheet
from .totals import make_invoice, round_to

Compose = Callable[[Sheet], Document]
Flaw = Callable[[Sheet, Compose], Document]


def proforma(s: Sheet, compose: Compose) -> Document:
    s.invoice.kind = "proforma"
    return compose(s)


def quote(s: Sheet, compose: Compose) -> Document:
    s.invoice.kind, s.invoice.due_date, s.invoice.delivery_date = "other", None, None
    return compose(s)


def order_confirmation(s: Sheet, compose: Compose) -> Document:
    s.story.title = "order_confirmation"
    return quote(s, compose)


def statement(s: Sheet, _compose: Compose) -> Document:
    """It lists invoices, each with its number, date and total."""
    invoice, say = s.invoice, s.say
    totals = [round_to((invoice.total or 0) * Decimal(share) / 10, s.story.step) for share in (10, 7, 13)]
    rows = [[f"{invoice.number}{at}", s.days_before(30 * at), s.money(total)] for at, total in enumerate(totals, 1)]
    table = Table([[say["number"], say["issue_date"], say["total"]], *rows], "LLR", head=1, rules="head")
    invoice.kind, s.story.title = "other", "statement"
    due = on_right(sums([(say["due"], s.money(sum(totals, Decimal(0))))]))
    return Document([*_letter(s, "issue_date customer"), table, due])


def delivery_note(s: Sheet, _compose: Compose) -> Document:
    s.invoice.kind, s.story.title = "other", "delivery_note"
    head = _letter(s, "number issue_date order customer")
    return Document([*head, s.items("position code description quantity unit")])


def reminder(s: Sheet, _compose: Compose) -> Document:
    """It repeats the invoice's number, dates and total."""
    invoice = s.invoice
    labels, values = zip(*s.facts("number issue_date due_date"), (s.say["total"], s.money(invoice.total)), strict=True)
    invoice.kind, invoice.issue_date = "reminder", invoice.due_date and invoice.due_date + timedelta(days=12)
    overdue = Table([labels, values], "LLLR", head=1, rules="head")
    due = on_right(sums([(s.say["due"], values[-1])]))
    return Document([*_letter(s, "issue_date customer"), overdue, due, Gap(), lines(s.notes())])


def two_invoices(s: Sheet, compose: Compose) -> Document:
    first = s.invoice
    second = make_invoice(
        [line for line in first.lines if line.role == "item"][:2],
        step=s.story.step,
        number=f"{str(first.number)[:-1]}{(int(str(first.number)[-1]) + 1) % 10}",
        **{
            name: getattr(first, name) for name in ("supplier", "buyer", "issue_date", "currency", "prices_include_tax")
        },
    )
    document = compose(s)
    document.blocks = [
        *document.blocks,
        NewPage(),
        *compose(Sheet(replace(s.story, invoice=second), s.voice, s.rng)).blocks,
    ]
    return document


def wrong_total(s: Sheet, compose: Compose) -> Document:
    s.invoice.total = round_to((s.invoice.total or 0) * Decimal("1.13") + 10, s.story.step)
    return compose(s)


def _letter(s: Sheet, keys: str) -> list[Block]:
    addressed = Columns([[lines(s.party(s.buyer))], [beside(s.facts(keys))]])
    return [*letterhead(s, align="R"), Gap(30), addressed, Gap(30), Text(s.title, 1.6, True), Gap()]


UNBOOKABLE = (proforma, quote, delivery_note, reminder, two_invoices, wrong_total)
