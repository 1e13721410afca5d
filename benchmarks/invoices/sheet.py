"""A story in a voice: the labelled values and tables that layouts arrange."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from random import Random

from ...lib.invoice.values import Line, Party, TaxGroup
from .blocks import Pair, Rules, Table
from .story import Story
from .totals import round_to, tax_on
from .voice import Voice, words_of

FACTS = "cited number issue_date delivery_date due_date order"
TEXT_COLUMNS = ("position", "code", "description", "unit")


class Sheet:
    def __init__(self, story: Story, voice: Voice, rng: Random) -> None:
        self.story, self.invoice, self.voice, self.rng = story, story.invoice, voice, rng
        self.say, self.supplier, self.buyer = voice.labels, story.invoice.supplier, story.invoice.buyer
        self.places = -int(story.step.as_tuple().exponent)
        moved = ("discount", "charge") if story.adjustments_below else ()
        self.lines = [line for line in self.invoice.lines if line.role not in moved]
        self.adjustments = [line for line in self.invoice.lines if line.role in moved]

    def amount(self, value: Decimal | None) -> str:
        return "" if value is None else self.voice.number(value * self.story.sign, self.places)

    def money(self, value: Decimal | None) -> str:
        return "" if value is None else self.voice.money(value * self.story.sign, self.places, self.invoice.currency)

    @property
    def title_key(self) -> str:
        invoice = self.invoice
        if invoice.kind == "invoice" and invoice.is_advance:
            return "advance_invoice"
        return self.story.title or {"other": "quote"}.get(invoice.kind, invoice.kind)

    @property
    def title(self) -> str:
        return self.say[self.title_key]

    @property
    def numbered_title(self) -> str:
        return f"{self.title} {self.invoice.number}"

    def facts(self, keys: str = FACTS) -> list[Pair]:
        """Labels and values for those of these keys that the document has."""
        invoice, day = self.invoice, self.voice.day
        values = {
            **self.story.distractions,
            "number": invoice.number,
            "cited": ", ".join(invoice.cited_numbers),
            "issue_date": None if self.story.has_supply_date_only else day(invoice.issue_date),
            "delivery_date": day(invoice.delivery_date),
            "due_date": day(invoice.due_date),
            "order": ", ".join(invoice.order_numbers),
            "reference": invoice.payment_reference,
            "method": self.say[self.story.method],
            "currency": invoice.currency,
            "bank": ", ".join(invoice.bank_accounts),
            "tax_number": ", ".join(self.supplier.tax_numbers),
        }
        # Only an invoice calls its number and date an invoice's.
        renamed = {"cited": "advance_invoice"}
        if invoice.kind != "invoice":
            number = "credit_number" if self.title_key == "credit_note" else "document_number"
            renamed = {"number": number, "issue_date": "document_date"}
        return [(self.say[renamed.get(key, key)], value) for key in keys.split() if (value := values.get(key))]

    def days_before(self, days: int) -> str:
        """A date so many days before the supply."""
        return self.voice.day((self.invoice.delivery_date or self.invoice.issue_date or date.max) - timedelta(days))

    def wordings(self, key: str) -> list[str]:
        return words_of(self.voice.language)[key]

    def address(self, party: Party) -> list[str]:
        town = [party.city, party.zip] if party.country in ("GB", "US", "IE") else [party.zip, party.city]
        return [text for text in (party.name, party.street, " ".join(filter(None, town))) if text]

    def party(self, party: Party) -> list[str]:
        return [*self.address(party), *(f"{self.say['tax_number']}: {number}" for number in party.tax_numbers)]

    def legal(self, keys: str = "register capital tax_number") -> str:
        """The supplier on one line, as a footer gives it."""
        facts = (f"{label} {value}" for label, value in self.facts(keys))
        return " - ".join([*self.address(self.supplier), *facts])

    def rate(self, rate: Decimal | None) -> str:
        return "" if rate is None else self.voice.percent(rate)

    def cells(self, line: Line, position: int = 0) -> dict[str, str]:
        """`amount` is the line as it is priced, net or gross."""
        included, number = self.invoice.prices_include_tax, self.voice.number
        tax = tax_on(line.amount, line.tax_rate or Decimal(0), included, self.story.step)
        net = line.amount - tax if included else line.amount
        is_priced = line.unit_price is not None
        quantity = number(line.quantity * self.story.sign) if is_priced else ""
        unit = self.story.units.get(line.description, "")
        return {
            "position": str(position),
            "code": line.product_code or "",
            "description": line.description,
            "quantity": quantity,
            "unit": unit,
            "measure": f"{quantity} {unit}".strip(),
            "price": "" if line.unit_price is None else number(line.unit_price, self.places),
            "price_money": ""
            if line.unit_price is None
            else self.voice.money(line.unit_price, self.places, self.invoice.currency),
            "discount": self.rate(line.discount_percent or None),
            "rate": self.rate(line.tax_rate),
            "amount": self.amount(line.amount),
            "amount_money": self.money(line.amount),
            "line_net": self.amount(net),
            "line_tax": self.amount(tax),
            "line_gross": self.amount(net + tax),
        }

    def heading(self, column: str) -> str:
        column = column.removesuffix("_money")
        gross = {"price": "gross_price", "amount": "line_gross"} if self.invoice.prices_include_tax else {}
        return self.say[{"measure": "quantity", **gross}.get(column, column)]

    def items(self, columns: str, rules: Rules = "head", scale: float = 1) -> Table:
        """The item table, without the columns that no line fills."""
        cells = [self.cells(line, position) for position, line in enumerate(self.lines, 1)]
        keys = [key for key in columns.split() if key == "description" or any(row[key] for row in cells)]
        rows = [[self.heading(key) for key in keys], *([row[key] for key in keys] for row in cells)]
        aligns = "".join("L" if key in TEXT_COLUMNS else "R" for key in keys)
        return Table(rows, aligns, keys.index("description"), head=1, rules=rules, scale=scale)

    def tax_table(
        self, columns: str = "rate base tax line_gross", rules: Rules = "head", summed: bool = False
    ) -> Table:
        def row(name: str, groups: Sequence[TaxGroup]) -> list[str]:
            base, tax = sum((g.base for g in groups), Decimal(0)), sum((g.amount for g in groups), Decimal(0))
            cells = {"base": self.amount(base), "tax": self.amount(tax), "line_gross": self.amount(base + tax)}
            return [cells.get(key, name) for key in keys]

        keys, taxes = columns.split(), self.invoice.taxes
        rows = [[self.say["line_tax" if key == "tax" else key] for key in keys]]
        rows += [row(self.rate(group.rate), [group]) for group in taxes]
        rows += [row(self.say["sum"], taxes)] if summed else []
        return Table(rows, "R" * len(keys), head=1, rules=rules, bold_last=summed)

    def adjustment_rows(self) -> list[Pair]:
        if not self.adjustments:
            return []
        rows = [(self.say["subtotal"], self.money(sum((line.amount for line in self.lines), Decimal(0))))]
        for line in self.adjustments:
            rate = f" ({self.say['tax']} {self.rate(line.tax_rate)})" if len(self.invoice.taxes) > 1 else ""
            rows.append((line.description + rate, self.money(line.amount)))
        return rows

    def tax_rows(self, key: str = "tax") -> list[Pair]:
        taxes = self.invoice.taxes
        rows = []
        for group in taxes:
            base = f" {self.say['on']} {self.amount(group.base)}" if len(taxes) > 1 else ""
            rows.append((f"{self.say[key]} {self.rate(group.rate)}{base}", self.money(group.amount)))
        return rows

    def closing_rows(self) -> list[Pair]:
        """The total, then what makes the amount due differ from it."""
        invoice, story, say = self.invoice, self.story, self.say
        rows = [(say["rounding"], self.money(invoice.rounding))] if invoice.rounding else []
        rows.append((say["total" if invoice.kind == "invoice" else "sum"], self.money(invoice.total)))
        if story.previous_balance:
            rows.append((say["previous"], self.money(story.previous_balance)))
        if story.paid:
            rows.append((say["paid"], self.money(story.paid)))
        if story.previous_balance or story.paid:
            rows.append((say["due"], self.money((invoice.total or 0) + story.previous_balance - story.paid)))
        return rows

    def totals(self, by_rate: bool = True) -> list[Pair]:
        invoice = self.invoice
        taxes = self.tax_rows() if by_rate else []
        if not taxes and invoice.tax:
            taxes = [(self.say["tax_total"], self.money(invoice.tax))]
        net = [(self.say["net"], self.money(invoice.net))] if invoice.net is not None else []
        return [*self.adjustment_rows(), *net, *taxes, *self.closing_rows()]

    def notes(self) -> list[str]:
        """What the law wants said: why there is no tax, and the tax in the local currency."""
        invoice, say = self.invoice, self.say
        regimes = dict.fromkeys(group.regime for group in invoice.taxes)
        notes = [say[regime] for regime in regimes if regime]
        if self.title_key in ("proforma", "reminder", "quote"):
            notes.append(say[f"{self.title_key}_note"])
        if (local := invoice.local_currency) and invoice.exchange_rate:
            rate, places = self.voice.number(invoice.exchange_rate, 2), 0 if local == "HUF" else 2
            notes.append(f"{say['exchange_rate']}: 1 {invoice.currency} = {rate} {local}")
            if invoice.local_tax is not None:
                tax = self.voice.number(invoice.local_tax * self.story.sign, places)
                notes.append(f"{say['tax_total']} ({local}): {tax} {local}")
        return notes

    def terms(self) -> list[str]:
        """Payment terms in prose, at times with an early-payment discount that looks like another total."""
        invoice = self.invoice
        if (
            invoice.kind != "invoice"
            or self.story.paid
            or not (invoice.due_date and invoice.issue_date and invoice.total)
        ):
            return []
        days = (invoice.due_date - invoice.issue_date).days
        terms = [self.say["terms"].format(days=days)] if days else []
        if days > 10 and not self.story.previous_balance and self.rng.random() < 0.5:
            reduced = round_to(invoice.total * Decimal("0.98"), self.story.step)
            terms.append(self.say["early_payment"].format(amount=self.money(reduced)))
        return terms
