"""Bills as Czech, Hungarian, Spanish, French and English businesses print them, with all that distracts on them."""

from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from ..arrange import above, beside, captioned, joined, letterhead, lines, on_right, stacked, sums, with_rows
from ..blocks import Block, Columns, Document, Gap, NewPage, Pair, Table, Text
from ..companies import fill
from ..countries import COUNTRIES
from ..family import Family
from ..sheet import Sheet
from ..totals import round_to, tax_on
from ..unbookable import UNBOOKABLE, order_confirmation, statement
from ..voice import read_words

WORDS = read_words(Path(__file__).with_name("regional.txt"))


def _shuffled(s: Sheet, keys: str, optional: str = "") -> list[Pair]:
    facts = s.facts(" ".join([keys, *(key for key in optional.split() if s.rng.random() < 0.5)]))
    return s.rng.sample(facts, len(facts))


def _dates(s: Sheet) -> str:
    """The keys of the dates that carry a label."""
    return "due_date" if s.story.is_dated_by_place else "issue_date delivery_date due_date"


def _place_and_date(s: Sheet, align: str = "R") -> Text:
    text = s.say["place_date"].format(day=s.voice.day(s.invoice.issue_date))
    return Text(text if s.story.is_dated_by_place else "", align=align)


def _heading(s: Sheet, align: str = "L") -> list[Block]:
    """The title and the number: on one line, or with the number below, labelled or not."""
    style = s.rng.randrange(4)
    if style < 2:
        marker = {"cs": "č. ", "es": "Nº ", "fr": "n° ", "en": "#"}.get(s.voice.language, "") if style else ""
        return [Text(f"{s.title} {marker}{s.invoice.number}", 1.4, True, align)]
    number = joined(s.facts("number"))[0] if style == 2 else str(s.invoice.number)
    return [Text(s.title, 1.6, True, align), Text(number, 1.1, align=align)]


def _party(s: Sheet, role: str) -> list[Block]:
    party = getattr(s, role)
    czech_id = [number[2:] for number in party.tax_numbers if party.country == "CZ"]
    company_id = f"{s.say['company_id']}: {czech_id[0] if czech_id else fill('#########', s.rng)}"
    return captioned(s.say[role], [*s.party(party), company_id])


def _small_print(s: Sheet) -> list[Block]:
    """Sentences that name other kinds of document, other amounts and other dates."""
    registered = s.say["registered"].format(number=fill("######", s.rng), day=s.days_before(s.rng.randint(900, 7000)))
    paid = [s.say["paid_note"].format(number=fill("2#######", s.rng))] if s.story.method == "by_proforma" else []
    footer = [s.say["returns"], registered, *joined(s.facts("printed_on"))]
    return [Gap(), lines([*paid, *s.notes()]), Gap(), lines([x for x in footer if s.rng.random() < 0.7], scale=0.8)]


def _all_rates(s: Sheet) -> Table:
    """The tax summary of a preprinted form, with a row for each of the country's rates, used or not."""
    table = s.tax_table(s.rng.choice(("rate base tax line_gross", "base rate tax line_gross")), summed=True)
    used, zero = {group.rate for group in s.invoice.taxes}, s.voice.number(Decimal(0), s.places)
    unused = {Decimal(rate) for rate in ("0", *COUNTRIES[str(s.supplier.country)].rates.split())} - used
    rows = [[s.rate(rate) if cell == s.say["rate"] else zero for cell in table.rows[0]] for rate in sorted(unused)]
    return replace(table, rows=[table.rows[0], *rows, *table.rows[1:]])


def _slip(s: Sheet) -> list[Block]:
    facts = [stacked(s.facts("bank reference")), stacked(s.facts("number due_date"))]
    slip = Columns([[lines(s.address(s.buyer))], *facts, stacked(s.closing_rows()[-1:], "R", 1.3)], boxed=True)
    return [Gap(30), Text("- " * 60, align="C"), Text(s.say["slip"], bold=True), slip]


def boxed_form(s: Sheet) -> Document:
    """An accounting program's form: payment symbols, a summary of every rate, and the amount left to pay."""
    payment = beside(_shuffled(s, "bank method reference", "bank_code order order_date") + s.facts("cited"))
    dates = beside(_shuffled(s, _dates(s)), s.rng.choice(("LL", "LR")))
    parties = [_party(s, role) for role in s.rng.choice([("supplier", "buyer")] * 4 + [("buyer", "supplier")])]
    blocks: list[Block] = [Columns([[Text(str(s.supplier.name), 1.2, True)], _heading(s, "R")], [2, 3]), Gap(4)]
    blocks += [Columns(parties, boxed=True), Columns([[payment], [dates]], [4, 3], boxed=True), Gap()]
    blocks += [s.items("description measure price discount line_net rate line_tax line_gross", "head", 0.9), Gap()]
    recap: list[Block] = [Text(s.say["summary"], bold=True), _all_rates(s)]
    closing = on_right(sums(s.closing_rows(), mark=":"))
    blocks += [*recap, Gap(), closing] if s.rng.random() < 0.5 else [closing, *_small_print(s), Gap(), *recap]
    return Document([*blocks, Gap(), _place_and_date(s, "L")], font_size=8.5, page_label=s.say["page"])


def label_band(s: Sheet) -> Document:
    """A web shop's bill: a row of labels above a row of values, and often paid before it was issued."""
    band = _shuffled(s, f"number method {_dates(s)}", "customer order")
    blocks: list[Block] = [Columns([[Text(s.title, 1.7, True)], [_place_and_date(s)]]), Gap()]
    blocks += [Columns([_party(s, "supplier"), _party(s, "buyer"), captioned(s.say["ship_to"], s.address(s.buyer))])]
    blocks += [Gap(), replace(above(band, s.rng.choice("LC"), s.rng.choice(("none", "grid", "shade"))), scale=0.85)]
    blocks += [lines(joined(s.facts("cited order_date"))), Gap()]
    blocks += [s.items("code description quantity price rate line_net line_tax line_gross", "rows", 0.9), Gap()]
    blocks += [Columns([[s.tax_table("rate base tax", "none")], [sums(s.totals(by_rate=False), mark=":")]])]
    return Document([*blocks, *_small_print(s)], font_size=8.5)


def delivery_subtotals(s: Sheet) -> Document:
    """Each delivery note has its own net, tax and total, which may miss the summary at the foot by cents."""
    items, say = s.items("code description quantity price discount rate amount", "none"), s.say
    table, size = replace(items, rows=items.rows[:1]), s.rng.randint(2, 5)
    for start in range(0, len(s.lines), size):
        part = s.lines[start : start + size]
        net = sum((line.amount for line in part), Decimal(0))
        tax = sum((tax_on(line.amount, line.tax_rate or Decimal(0), False, s.story.step) for line in part), Decimal(0))
        note = f"{say['delivery_note']} {fill('######', s.rng)}  {say['document_date']} {s.days_before(30 - start)}"
        table = with_rows(table, [(note, "")])
        table = replace(table, rows=[*table.rows, *items.rows[1:][start : start + size]])
        subtotals = [(say["net"], net), (say["tax"], tax), (f"{say['sum']} {say['delivery_note']}", net + tax)]
        table = with_rows(table, [(label, s.amount(value)) for label, value in subtotals])
    blocks: list[Block] = [
        Columns([letterhead(s), [Gap(30), lines(s.party(s.buyer))]]),
        Gap(),
        Text(s.title, 1.4, True),
    ]
    blocks += [
        above(_shuffled(s, "number issue_date customer", "method"), "C", "grid"),
        lines(joined(s.facts("cited"))),
    ]
    foot = Columns([[s.tax_table("base rate tax", "grid")], [above(s.closing_rows(), "R", "grid")]])
    instalments = above([*s.facts("due_date bank"), (say["line_gross"], s.closing_rows()[-1][1])])
    return Document([*blocks, Gap(), table, Gap(20), foot, Gap(), instalments, *_small_print(s)], font_size=8)


def dated_letter(s: Sheet) -> Document:
    """A letter under a window address, with the sender's legal details only in the footer."""
    blocks: list[Block] = [Text(str(s.supplier.name), 1.6, True), Gap(30), on_right(lines(s.party(s.buyer))), Gap(20)]
    blocks += [_place_and_date(s), Gap(), *_heading(s), lines(joined(s.facts(f"cited {_dates(s)} order"), " : "))]
    table = s.items("description quantity price rate amount_money", s.rng.choice(("none", "grid")))
    blocks += [Gap(), with_rows(table, s.totals()), Gap(), lines(joined(s.facts("method bank"))), *_small_print(s)]
    return Document(blocks, [s.legal()], font_size=10)


def _account_summary(s: Sheet) -> list[Block]:
    """A first page that leads with the balance, and gives this bill's total as one row among others."""
    say, story, total = s.say, s.story, s.invoice.total or Decimal(0)
    settled = round_to(total * s.rng.randint(80, 120) / 100, story.step)
    balance = [(say["previous"], settled + story.previous_balance), (say["paid"], -settled), (say["total"], total)]
    balance.append((say["due"], total + story.previous_balance))
    facts = beside(_shuffled(s, "number issue_date due_date customer period", "contract next_bill bank_code"))
    blocks: list[Block] = [
        Columns([letterhead(s), [Text(s.title, 1.5, True), Gap(20), lines(s.party(s.buyer))]]),
        Gap(),
    ]
    summary = sums([(label, s.money(value)) for label, value in balance], rules="rows")
    return [*blocks, Columns([[facts], [Text(say["summary"], 1.2, True), summary]]), Gap()]


def phone_bill(s: Sheet) -> Document:
    """A summary, a payment slip, and for each subscription a page with sums of its own."""
    say, blocks = s.say, _account_summary(s)
    blocks += [s.items("description rate amount", "shade"), on_right(sums(s.tax_rows()))]
    blocks += [s.tax_table(summed=True), *_small_print(s), *_slip(s)]
    for line in s.lines:
        cells = s.cells(line)
        calls = [
            [s.days_before(30 - day), fill("6## ### ###", s.rng), fill("00:0#:1#", s.rng), s.amount(Decimal(0))]
            for day in range(s.rng.randint(2, 9))
        ]
        own = [(say["net"], cells["line_net"]), (f"{say['tax']} {cells['rate']}", cells["line_tax"])]
        blocks += [NewPage(), Text(say["detail"], 1.3, True), lines(joined(s.facts("number customer period")))]
        blocks += [Text(f"{say['phone']} {fill('6## ### ###', s.rng)}", bold=True), Gap()]
        blocks += [sums([(line.description, cells["amount"]), *own, (say["sum"], cells["line_gross"])]), Gap()]
        blocks.append(Table([[say["document_date"], say["phone"], say["quantity"], say["amount"]], *calls], "LLRR"))
    return Document(blocks, [s.legal("tax_number")], page_label=say["page"])


def utility_bill(s: Sheet) -> Document:
    """The amount to pay and earlier months' amounts on the first page. The tax is only on the second."""
    total = s.invoice.total or Decimal(0)
    history = [
        (s.days_before(30 * month), s.money(round_to(total * s.rng.randint(70, 130) / 100, s.story.step)))
        for month in range(4, 0, -1)
    ]
    reading = s.rng.randint(10_000, 80_000)
    meter = [fill("########", s.rng), str(reading), str(reading + int(s.lines[0].quantity)), str(s.lines[0].quantity)]
    blocks = [*_account_summary(s), above(history, "C", "grid"), *_small_print(s), *_slip(s), NewPage()]
    blocks += [Text(s.say["detail"], 1.3, True), lines(joined(s.facts("number period"))), Gap()]
    blocks += [Table([s.wordings("meter"), meter], "LRRR", head=1, rules="grid"), Gap()]
    blocks += [with_rows(s.items("description measure price rate amount", "rows"), s.totals())]
    return Document(blocks, page_label=s.say["page"])


def guest_folio(s: Sheet) -> Document:
    """Charges against a deposit and a card payment, down to a balance of nothing."""
    say, total = s.say, s.invoice.total or Decimal(0)
    deposit = round_to(total * s.rng.choice((0, 30, 50)) / 100, s.story.step)
    stay = [s.days_before(len(s.lines)), s.days_before(0), fill("###", s.rng), fill("########", s.rng)]
    facts = [*zip(say["stay"].split(" / "), stay, strict=True), *s.facts("number issue_date")]
    rows = [[say["document_date"], say["description"], say["line_gross"], say["paid"]]]
    rows += [[s.days_before(20), say["paid"], "", s.amount(deposit)]] if deposit else []
    rows += [
        [s.days_before(len(s.lines) - at), line.description, s.amount(line.amount), ""]
        for at, line in enumerate(s.lines)
    ]
    rows.append([s.days_before(0), f"{say['card']} XXXX{fill('####', s.rng)}", "", s.amount(total - deposit)])
    rows.append(["", say["sum"], s.amount(total), s.amount(total)])
    blocks: list[Block] = [Gap(40), Columns([[lines(s.party(s.buyer))], [beside(s.rng.sample(facts, len(facts)))]])]
    blocks += [Gap(), Text(s.title, 1.3, True), Table(rows, "LLRR", flex=1, head=1, rules="head", bold_last=True)]
    blocks += [on_right(sums([(say["due"], s.money(Decimal(0)))])), Gap(), _all_rates(s), *_small_print(s)]
    return Document(blocks, [s.legal("phone tax_number bank")])


_COUNTRIES = "CZ CZ HU HU ES ES FR FR GB IE"
_TRADE = "rates line_discount credit paid by_proforma tax_off fine_prices negative_line supply_date_only"
_REGIONAL = Family(boxed_form, _COUNTRIES, words=WORDS, flaws=(*UNBOOKABLE, order_confirmation, statement))
_RECURRING = replace(_REGIONAL, line_counts=(2, 3), flaws=())
FAMILIES = (
    replace(_REGIONAL, countries="CZ CZ CZ HU", may=f"{_TRADE} cash gross place_date"),
    replace(_REGIONAL, compose=label_band, may=f"{_TRADE} gross shipping place_date"),
    replace(_REGIONAL, compose=dated_letter, may=f"{_TRADE} advance", always="place_date", trades=("services",)),
    replace(
        _REGIONAL,
        compose=delivery_subtotals,
        may="rates line_discount credit fine_prices negative_line",
        trades=("goods",),
        line_counts=(3, 14),
    ),
    replace(_RECURRING, compose=phone_bill, may="rates previous tax_off negative_line", trades=("telecom",)),
    replace(_RECURRING, compose=utility_bill, may="previous tax_off fine_prices", trades=("energy",)),
    replace(_RECURRING, compose=guest_folio, may="rates", always="gross", trades=("hotel",)),
)
