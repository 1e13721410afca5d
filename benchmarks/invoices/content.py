"""A seeded true invoice, before any layout."""

from datetime import date, timedelta
from decimal import Decimal
from random import Random

from ...lib.invoice.values import Invoice, Line, Regime
from .companies import fill, make_bank_accounts, make_company
from .countries import COUNTRIES
from .family import Family
from .story import Story
from .totals import CENT, make_invoice, make_line, round_to
from .voice import SIGNED_CREDITS, Voice, words_of

CHANCES = {
    "line_discount": 0.25, "rebate": 0.15, "shipping": 0.2, "rates": 0.4, "zero": 0.15, "advance": 0.08, "paid": 0.12,
    "previous": 0.5, "cash": 0.2, "gross": 0.3, "foreign": 0.25, "credit": 0.12, "tax_per_line": 0.5,
    "adjustments_below": 0.5, "bilingual": 0.35, "english": 0.3, "by_proforma": 0.2, "tax_off": 0.2,
    "fine_prices": 0.2, "negative_line": 0.2, "supply_date_only": 0.1, "place_date": 0.15,
}  # fmt: skip
# Roughly, for one euro. These also scale the prices.
EXCHANGE_RATES = {"HUF": 390, "CZK": 25, "PLN": 4, "RON": 5}
NUMBER_TEMPLATES = (
    "{year}/####", "{year}-00###", "INV-{year}-####", "{year}0####", "E-VK-{year}-###", "9#######", "F{short}-0####",
    "FV/###/{month:02}/{year}", "RE-#####", "A{short}/00####", "KB#E#A#C-000#", "####", "FT {year}A/###",
)  # fmt: skip
DISTRACTIONS = {"customer": "#####", "contract": "40########", "phone": "0## ### ####", "register": "### ### ###"}
# In days from the issue date
OTHER_DATES = {"order_date": -4, "printed_on": 2, "next_bill": 30}


def draw_features(family: Family, code: str, rng: Random) -> set[str]:
    features = {name for name in family.may.split() if rng.random() < CHANCES[name]} | set(family.always.split())
    if COUNTRIES[code].currency not in EXCHANGE_RATES or features & {"cash", "zero", "gross"}:
        features.discard("foreign")
    if "credit" in features:
        features -= {"advance", "paid", "previous", "rebate", "cash", "by_proforma", "negative_line"}
    if "place_date" in features:
        features.discard("supply_date_only")
    if code == "US":
        features -= {"zero", "gross", "rates"}
    return features


def make_story(family: Family, code: str, features: set[str], voice: Voice, rng: Random) -> Story:
    country = COUNTRIES[code]
    trade = rng.choice(family.trades)
    regime: Regime | None = None
    if "zero" in features:
        abroad: Regime = "intra_eu" if trade == "goods" else "reverse_charge"
        regime = "exempt" if code in ("GB", "CH") or rng.random() < 0.3 else abroad
    at_home = regime in (None, "exempt")
    currency = country.currency if at_home and "foreign" not in features else "EUR"
    step = Decimal(1) if currency == "HUF" and rng.random() < 0.8 else CENT
    rates = [Decimal(0)] if regime else [Decimal(rate) for rate in country.rates.split()]
    seller = _Seller(voice, rng, features, step, EXCHANGE_RATES.get(currency, 1), regime)
    lines = seller.items(trade, rng.randint(*family.line_counts), rates if "rates" in features else rates[:1])

    issued = date(2025, 9, 1) + timedelta(days=rng.randrange(420))
    template = rng.choice(NUMBER_TEMPLATES).format(year=issued.year, short=issued.year % 100, month=issued.month)
    number, earlier = fill(template, rng), fill(template, rng)
    while earlier == number:
        earlier = fill(template, rng)
    earlier, number = sorted((earlier, number))
    is_cash = "cash" in features
    invoice = make_invoice(
        lines + seller.adjustments(lines, trade, earlier),
        step=step,
        cash_step=Decimal(country.cash_step) if is_cash and currency == country.currency else None,
        tax_per_line="tax_per_line" in features,
        tax_error=step * rng.choice((-2, -1, 1, 2, 3)) if "tax_off" in features else Decimal(0),
        kind="credit_note" if "credit" in features else "invoice",
        number=number,
        cited_numbers=[earlier] if features & {"credit", "advance"} else [],
        order_numbers=[fill(rng.choice(("PO-#####", "45########", "P00###")), rng)] if rng.random() < 0.5 else [],
        issue_date=issued,
        delivery_date=issued - timedelta(days=0 if is_cash else rng.choice((0, 1, 3, 9))),
        due_date=issued + timedelta(days=0 if is_cash else rng.choice((8, 14, 15, 30, 45))),
        payment_reference=fill("##########", rng) if not is_cash and rng.random() < 0.5 else None,
        supplier=make_company(code, rng, at_home),
        buyer=make_company(code if at_home else "DE" if code == "AT" else "AT", rng, at_home),
        bank_accounts=make_bank_accounts(code, rng, at_home),
        currency=currency,
        prices_include_tax="gross" in features,
        local_currency=country.currency if "foreign" in features else None,
        exchange_rate=_exchange_rate(country.currency, rng) if "foreign" in features else None,
    )
    while invoice.buyer.name and invoice.buyer.name[:4] == str(invoice.supplier.name)[:4]:
        invoice.buyer = make_company(str(invoice.buyer.country), rng, at_home)
    story = Story(invoice, step, adjustments_below="adjustments_below" in features, units=seller.units)
    story.distractions = {key: fill(template, rng) for key, template in DISTRACTIONS.items()}
    story.distractions["capital"] = voice.money(Decimal(rng.choice((10, 50, 300)) * 1000), 0, country.currency)
    if end := invoice.delivery_date:
        story.distractions["period"] = f"{voice.day(end - timedelta(days=30))} - {voice.day(end)}"
    _date(story, issued, features, voice)
    _settle(story, invoice, features, voice, rng)
    return story


def _exchange_rate(currency: str, rng: Random) -> Decimal:
    step = CENT if currency == "HUF" else Decimal("0.0001")
    return round_to(EXCHANGE_RATES[currency] * Decimal(rng.randint(97_000, 107_000)) / 100_000, step)


def _date(story: Story, issued: date, features: set[str], voice: Voice) -> None:
    """How the issue date is printed, and the other dates around it."""
    story.is_dated_by_place, story.has_supply_date_only = "place_date" in features, "supply_date_only" in features
    if story.has_supply_date_only:
        story.invoice.delivery_date = issued
    story.distractions |= {key: voice.day(issued + timedelta(days)) for key, days in OTHER_DATES.items()}
    story.distractions["bank_code"] = story.distractions["contract"][-4:]


def _settle(story: Story, invoice: Invoice, features: set[str], voice: Voice, rng: Random) -> None:
    """The title, the sign, and what was paid before."""
    total = invoice.total or Decimal(0)
    if "credit" in features and (rng.random() < 0.6 or voice.language in SIGNED_CREDITS):
        story.sign, story.title = -1, rng.choice(("credit_note", "storno"))
    if "advance" in features:
        story.title = "final_invoice"
    if "cash" in features:
        story.method = "cash"
    elif "by_proforma" in features:
        story.method, story.paid = "by_proforma", rng.choice((total, Decimal(0)))
    elif "paid" in features:
        story.paid = rng.choice((total, round_to(total * Decimal("0.4"), story.step)))
        story.method = "card"
    elif "previous" in features:
        story.previous_balance = round_to(total * rng.randint(30, 140) / 100, story.step)


class _Seller:
    """Draws an invoice's lines."""

    def __init__(
        self, voice: Voice, rng: Random, features: set[str], step: Decimal, scale: int, regime: Regime | None
    ) -> None:
        self.voice, self.rng, self.features = voice, rng, features
        self.step, self.scale, self.regime = step, scale, regime
        self.units: dict[str, str] = {}

    def items(self, trade: str, count: int, rates: list[Decimal]) -> list[Line]:
        rng, words = self.rng, words_of(self.voice.language)
        names = rng.sample(words[trade], len(words[trade]))
        codes = rng.choice(("######", "AR-####", "##.###.##"))
        lines = []
        for index in range(count if trade == "goods" else min(count, len(names))):
            name = names[index % len(names)] + (fill(" (T-###)", rng) if index >= len(names) else "")
            quantity, price, self.units[name] = self._measure(trade, name == words[trade][0], words["units"])
            is_reduced = "line_discount" in self.features and rng.random() < 0.6
            discount = Decimal(rng.choice(("5", "10", "12.5", "20")) if is_reduced else 0)
            line = make_line(
                name, quantity, price, rng.choice(rates), step=self.step, discount_percent=discount, regime=self.regime
            )
            line.product_code = fill(codes, rng) if trade == "goods" else None
            lines.append(line)
        return lines

    def _measure(self, trade: str, is_first_name: bool, units: list[str]) -> tuple[Decimal, Decimal, str]:
        rng = self.rng
        if trade == "energy" and is_first_name:
            return Decimal(rng.randint(180, 4200)), Decimal(rng.randint(900, 3400) * self.scale) / 10_000, "kWh"
        cents = rng.choice((rng.randint(90, 4000), rng.randint(2000, 19_000), rng.randint(2, 90) * 500))
        price = round_to(Decimal(cents) * self.scale / (400 if trade in ("energy", "telecom") else 100), self.step)
        if "fine_prices" in self.features:
            price += Decimal(rng.randint(1, 99)) / 10_000
        if trade == "services" and rng.random() < 0.5:
            return Decimal(rng.randint(2, 60)) / 2, price, units[1]
        quantities = {"goods": (1, 1, 2, 3, 4, 5, 10, 12, 24, 100), "hotel": (1, 2, 3)}.get(trade, (1,))
        return Decimal(rng.choice(quantities)), price, units[0]

    def adjustments(self, items: list[Line], trade: str, advance_number: str) -> list[Line]:
        say, lines = self.voice.labels, []
        sums = {line.tax_rate: sum(o.amount for o in items if o.tax_rate == line.tax_rate) for line in items}
        main = max(sums, key=lambda rate: sums[rate])

        def less(name: str, rate: Decimal | None, percent: int) -> Line:
            return Line(name, -round_to(Decimal(sums[rate]) * percent / 100, self.step), rate, regime=self.regime)

        if "rebate" in self.features:
            percent = self.rng.choice((3, 5, 10))
            lines += [less(f"{say['rebate']} {self.voice.percent(Decimal(percent))}", rate, percent) for rate in sums]
            for line in lines:
                line.role = "discount"
        if "negative_line" in self.features:
            lines.append(less(say["returned"], main, self.rng.randint(2, 20)))
        if "advance" in self.features:
            lines.append(less(f"{say['advance']} {advance_number}", main, self.rng.choice((30, 50))))
            lines[-1].role = "advance_deduction"
        if "shipping" in self.features and trade == "goods":
            fee = round_to(Decimal(self.rng.choice(("4.90", "7.50", "15"))) * self.scale, self.step)
            lines.append(make_line(say["shipping"], 1, fee, main, regime=self.regime, role="charge"))
        return lines
