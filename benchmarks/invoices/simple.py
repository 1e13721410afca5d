"""A plain page for exactly the given invoice, for tests, the demo and benchmarks."""

from decimal import Decimal
from random import Random

from ...lib.invoice.values import Invoice
from .arrange import beside, captioned, joined, lines, on_right, sums
from .blocks import Block, Columns, Document, Gap, Text
from .engines import with_reportlab
from .sheet import Sheet
from .story import Story
from .totals import CENT, make_invoice, make_line
from .voice import SIGNED_CREDITS, Voice, words_of

__all__ = ["make_invoice", "make_line", "simple_pdf"]

SEPARATORS = {"en": ",.", **dict.fromkeys(("hu", "fr", "pl", "cs", "sk"), " ,")}
DATE_PATTERNS = {"en": "d MMMM y", "hu": "y.MM.dd."}


def simple_pdf(invoice: Invoice, language: str = "en", seed: int = 0) -> bytes:
    """The same arguments give the same bytes. Another seed gives other bytes that say the same."""
    labels = {key: wordings[0] for key, wordings in words_of(language).items()}
    voice = Voice(language, labels, SEPARATORS.get(language, ".,"), DATE_PATTERNS.get(language, "dd.MM.y"))
    amounts = [line.amount for line in invoice.lines] + [group.amount for group in invoice.taxes]
    is_whole = invoice.currency == "HUF" and not any(amount % 1 for amount in amounts)
    sign = -1 if invoice.kind == "credit_note" and language in SIGNED_CREDITS else 1
    units = {line.description: line.unit for line in invoice.lines if line.unit}
    sheet = Sheet(Story(invoice, Decimal(1) if is_whole else CENT, sign=sign, units=units), voice, Random(seed))
    supplier = captioned(labels["supplier"], sheet.party(invoice.supplier) + joined(sheet.facts("bank")))
    blocks: list[Block] = [
        Text(sheet.title, 2, bold=True),
        Gap(12 + 6 * sheet.rng.random()),
        Columns([supplier, captioned(labels["buyer"], sheet.party(invoice.buyer))]),
        Gap(),
        Columns([[beside(sheet.facts("number cited issue_date delivery_date due_date order reference"))], []], [3, 2]),
        Gap(),
    ]
    if invoice.lines:
        blocks += [sheet.items("code description quantity unit price discount rate amount", "shade"), Gap()]
    if invoice.taxes:
        blocks.append(on_right(sheet.tax_table(), share=0.6))
    blocks += [on_right(sums(sheet.totals(by_rate=False), mark=":"), share=0.6), Gap(), lines(sheet.notes())]
    return with_reportlab.render(Document(blocks, page_label=labels["page"]))
