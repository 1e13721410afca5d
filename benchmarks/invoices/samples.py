"""Content, wording, a layout and an engine, drawn together into documents with known answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random

from .blocks import PLAIN_FONT, Document
from .content import draw_features, make_story
from .countries import COUNTRIES
from .engines import with_chromium, with_fpdf, with_reportlab
from .family import Family
from .sheet import Sheet
from .story import Story
from .voice import Voice, pick_labels, words_of

ENGINES = ("reportlab", "fpdf", "chromium")
FONTS = (PLAIN_FONT, "Helvetica", "Helvetica", "Times", "Liberation Serif", "DejaVu Sans", "DejaVu Serif")
UNBOOKABLE_SHARE = 0.12
# A bilingual document translates its labels, but not its prose.
PROSE = ("terms", "early_payment", "thanks", "on")
US_WORDS = {
    "invoice": "Invoice", "tax": "Sales tax", "tax_total": "Sales tax", "rate": "Tax %", "line_tax": "Tax",
    "net": "Total before tax", "total": "Total", "line_gross": "Total", "line_net": "Amount",
}  # fmt: skip


@dataclass
class Sample:
    name: str
    family: str
    engine: str
    language: str
    story: Story
    # Why a careful person might not be sure of this document
    may_leave: str | None
    data: bytes = b""


def generate(families: Sequence[Family], count: int, seed: int = 0, engines: Collection[str] = ENGINES) -> list[Sample]:
    """So many PDFs a family. Each depends only on its family, the seed and its index."""
    drawn = [_draw(family, f"{family.name}-{seed}-{index}", engines) for family in families for index in range(count)]
    printed = iter(with_chromium.render_all([document for sample, document in drawn if sample.engine == "chromium"]))
    for sample, document in drawn:
        engine = {"reportlab": with_reportlab, "fpdf": with_fpdf}.get(sample.engine)
        sample.data = engine.render(document) if engine else next(printed)
    return [sample for sample, _document in drawn]


def _draw(family: Family, name: str, engines: Collection[str]) -> tuple[Sample, Document]:
    rng = Random(name)
    code = rng.choice(family.countries.split())
    features = draw_features(family, code, rng)
    flaw = rng.choice(family.flaws) if rng.random() < UNBOOKABLE_SHARE and family.flaws else None
    if flaw:
        features -= {"credit", "advance", "paid", "previous", "by_proforma", "supply_date_only"}
    voice = _voice(family, code, features, rng)
    story = make_story(family, code, features, voice, rng)
    story.must_leave = flaw.__name__.replace("_", " ") if flaw else None
    sheet = Sheet(story, voice, rng)
    document = flaw(sheet, family.compose) if flaw else family.compose(sheet)
    if document.font == PLAIN_FONT:
        document.font = rng.choice(FONTS)
    engine = rng.choice([engine for engine in family.engines.split() if engine in engines] or list(engines))
    return Sample(f"{name}.pdf", family.name, engine, voice.language, story, _doubt(story, voice)), document


def _voice(family: Family, code: str, features: set[str], rng: Random) -> Voice:
    country = COUNTRIES[code]
    language = "en" if "english" in features else country.language
    words = {key: wordings + family.words.get(f"{language}.{key}", []) for key, wordings in words_of(language).items()}
    own = {key[3:]: wordings for key, wordings in family.words.items() if key.startswith(f"{language}.")}
    labels = pick_labels(words | {key: wordings for key, wordings in own.items() if key not in words}, rng)
    if code == "US":
        labels |= US_WORDS
    if "bilingual" in features and language != "en":
        english = pick_labels(words_of("en"), rng)
        labels = {key: label if key in PROSE else f"{label} / {english[key]}" for key, label in labels.items()}
    patterns = ["{amount} {code}", "{amount} {symbol}", "{amount} {symbol}"]
    if language in ("en", "nl") or code in ("AT", "IT", "CH"):
        is_glued = language == "en" and country.currency in ("EUR", "USD", "GBP")
        patterns = ["{code} {amount}", *["{symbol}{amount}" if is_glued else "{symbol} {amount}"] * 2]
    return Voice(
        language,
        labels,
        separators=rng.choice(country.separators.split("|")),
        date_pattern=rng.choice(country.date_patterns.split("|")),
        money_pattern=rng.choice(patterns),
        negative_pattern=rng.choice(("-{}", "-{}", "-{}", "({})" if country.language == "en" else "{}-")),
        percent_pattern=rng.choice(("{}%", "{} %")),
    )


def _doubt(story: Story, voice: Voice) -> str | None:
    invoice = story.invoice
    is_translated = voice.language != COUNTRIES[str(invoice.supplier.country)].language
    if is_translated and "/" in voice.date_pattern and invoice.issue_date and invoice.issue_date.day <= 12:
        return "Its language and its country suggest different date orders."
    return None
