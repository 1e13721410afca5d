"""Invoices that gather charges over a stay, a month or several deliveries."""

from dataclasses import replace
from decimal import Decimal

from ..arrange import beside, captioned, joined, letterhead, lines, on_right, small_print, stacked, sums, with_rows
from ..blocks import Block, Columns, Document, Gap, Table, Text
from ..companies import fill
from ..family import Family
from ..sheet import Sheet
from .rarer_words import RARER_WORDS


def folio(s: Sheet) -> Document:
    """Dated gross charges, with the payment in a column of its own."""
    say, story = s.say, s.story
    rows = [[say["document_date"], say["description"], say["quantity"], say["rate"], say["line_gross"], say["paid"]]]
    for index, line in enumerate(s.lines):
        cells = s.cells(line)
        day = s.days_before(len(s.lines) - index)
        rows.append([day, *(cells[key] for key in ("description", "quantity", "rate", "amount")), ""])
    if story.paid:
        rows.append([s.days_before(0), say["card"], "", "", "", s.amount(story.paid)])
    rows.append(["", say["total"], "", "", s.amount(s.invoice.total), s.amount(story.paid)])
    blocks: list[Block] = [
        Text(str(s.supplier.name).upper(), 1.8, align="C"),
        Gap(40),
        Columns([[lines(s.party(s.buyer))], [beside(s.facts("customer number cited issue_date"), mark=" :")]]),
        Gap(),
        Text(s.title, 1.3, True),
        Table(rows, "LLRRRR", flex=1, head=1, rules="head", bold_last=True),
        on_right(sums([(say["due"], s.money((s.invoice.total or 0) - story.paid))])),
        Gap(20),
        Columns([[s.tax_table("rate line_gross base tax", "none", summed=True)], []], [3, 2]),
        lines(s.notes()),
    ]
    return Document(blocks, [s.legal("phone tax_number bank")])


def payment_slip(s: Sheet) -> Document:
    """Charges by subscription with a subtotal each, and a slip to tear off that repeats the amount due."""
    blocks: list[Block] = [
        Columns(
            [letterhead(s, "tax_number"), [Text(s.title, 1.5, True), beside(s.facts("number issue_date period cited"))]]
        ),
        Gap(),
        *captioned(s.say["buyer"], s.party(s.buyer)),
        Gap(),
    ]
    items = s.items("description rate amount", "shade")
    for part in (slice(0, 2), slice(2, None)):
        section = replace(items, rows=[items.rows[0], *items.rows[1:][part]], bold_last=True)
        subtotal = s.amount(sum((line.amount for line in s.lines[part]), Decimal(0)))
        if s.lines[part]:
            heading = Text(f"{s.say['phone']} {fill('0## ### ####', s.rng)}", bold=True)
            blocks += [heading, with_rows(section, [(s.say["subtotal"], subtotal)]), Gap()]
    slip = [
        stacked(s.facts("bank reference")),
        stacked(s.facts("customer due_date")),
        stacked(s.closing_rows()[-1:], "R", 1.3),
    ]
    blocks += [sums(s.totals(), "RR", ":"), lines(s.notes()), Gap(90), Text("- " * 60, align="C"), Gap()]
    return Document([*blocks, Columns(slip, [5, 3, 3], boxed=True)], page_label=s.say["page"])


def collective(s: Sheet) -> Document:
    """Items grouped under the delivery notes that brought them."""
    items = s.items("code quantity unit description price discount amount rate", "head")
    rows = [items.rows[0]]
    for start in range(0, len(s.lines), 5):
        note = (
            f"{s.say['delivery_note']} {fill('######', s.rng)} / {s.days_before((len(s.lines) - 1 - start) // 5 * 3)}"
        )
        rows += [
            [note if at == items.flex else "" for at in range(len(items.aligns))],
            *items.rows[1:][start : start + 5],
        ]
    taxes = s.tax_table("rate base tax line_gross", summed=True)
    turned = Table(list(zip(*taxes.rows, strict=True)), "L" + "R" * (len(taxes.rows) - 1), head=1, rules="grid")
    blocks: list[Block] = [
        Columns([[Gap(50), lines(s.party(s.buyer))], letterhead(s, "phone tax_number bank")]),
        Gap(),
        Text(s.title, 1.5, True),
        Text("   |   ".join(joined(s.facts("number issue_date"), " "))),
        lines(joined(s.facts("cited customer"), " ")),
        Gap(),
        replace(items, rows=rows),
        Gap(),
        on_right(turned, Gap(), sums(s.closing_rows()), share=0.7),
        small_print(s, "due_date"),
    ]
    return Document(blocks, font_size=8.5, page_label=s.say["page"])


FAMILIES = (
    Family(
        folio,
        may="rates paid bilingual credit",
        always="gross",
        trades=("hotel",),
        line_counts=(2, 3),
        words=RARER_WORDS,
    ),
    Family(payment_slip, may="rates previous rebate", trades=("telecom",), line_counts=(3, 3), words=RARER_WORDS),
    Family(collective, engines="reportlab fpdf chromium", trades=("goods",), line_counts=(8, 45), words=RARER_WORDS),
)
