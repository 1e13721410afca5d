"""What banks call their columns, and the words in them that matter. All are without case and accents."""

import re
from collections.abc import Sequence
from typing import Any

from ..words import words_of


def _phrases(text: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in text.split(",")]


CURRENCIES = frozenset(("eur", "usd", "gbp", "chf", "huf", "czk", "pln", "ron"))
# By field, the best heading first.
_HEADINGS = {
    "date": _phrases(
        """booking date, posting date, posted date, completed date, date completed, konyveles datuma, konyvelesi
        datum, konyveles napja, konyvelesi nap, buchungstag, buchungsdatum, date de comptabilisation, fecha contable,
        date, datum, fecha, data, transaction date, tranzakcio datuma, tranzakcio idopontja, date operation, date d
        operation, fecha operacion, fecha de operacion, value date, erteknap, wertstellung, valutadatum, date de
        valeur, fecha valor"""
    ),
    "amount": _phrases(
        """net, amount, transaction amount, osszeg, tranzakcio osszege, konyvelt osszeg, betrag, umsatz, montant,
        importe, bedrag, importo, kwota, castka"""
    ),
    "debit": _phrases(
        """debit, debits, debit amount, money out, paid out, withdrawal, withdrawals, terheles, terheles osszege,
        tartozik, kiadas, soll, belastung, ausgang, cargo, cargos, debe"""
    ),
    "credit": _phrases(
        """credit, credits, credit amount, money in, paid in, deposit, deposits, jovairas, jovairas osszege, kovetel,
        bevetel, haben, gutschrift, eingang, abono, abonos, haber"""
    ),
    "balance": _phrases(
        """balance, running balance, egyenleg, uj egyenleg, konyvelt egyenleg, uj konyvelt egyenleg, saldo, kontostand,
        solde"""
    ),
    "fee": _phrases("fee, fees, total fees, dij, jutalek, gebuhr, gebuhren, frais, comision"),
    "bank_id": _phrases(
        """transaction id, transaction reference, tranzakcio azonosito, tranzakcioazonosito, banki azonosito, banki
        tranzakcio azonosito, transaktions id, transaktionscode"""
    ),
    "currency": _phrases("currency, payment currency, devizanem, deviza, penznem, wahrung, devise, moneda, divisa"),
    "status": _phrases("status, state, statusz, allapot, statut, estado"),
    "payment_ref": _phrases(
        """label, payment ref, description, details, transaction description, narrative, memo, message, reference,
        payment reference, remittance information, kozlemeny, leiras, megjegyzes, verwendungszweck, beschreibung,
        libelle, communication, concepto, descripcion, omschrijving, mededelingen"""
    ),
    "partner_name": _phrases(
        """name at the bank, partner name, counterparty, counterparty name, partner neve, partnernev, partner
        elnevezese, ellenoldali nev, ellenoldali szamlatulajdonos, partner, payee, payer, merchant, name, nev,
        auftraggeber empfanger, begunstigter zahlungspflichtiger, begunstigter auftraggeber, name zahlungsbeteiligter,
        empfanger, beneficiaire, contrepartie, beneficiario, naam omschrijving"""
    ),
    "account_number": _phrases(
        """bank account number, counterparty account, counterparty iban, partner account, partner iban, partner
        szamlaszama, partner szamlaszam, partner szamla, ellenoldali szamlaszam, ellenszamla, ellenszamlaszam, iban
        zahlungsbeteiligter, kontonummer iban, tegenrekening"""
    ),
    "transaction_type": _phrases(
        "transaction type, type, tranzakcio tipusa, forgalom tipusa, tipus, buchungstext, umsatzart, tipo"
    ),
    "amount_currency": _phrases("amount in currency, original amount, orig amount, eredeti osszeg"),
    "foreign_currency_id": _phrases("foreign currency, original currency, orig currency, eredeti devizanem"),
    "journal_id": _phrases("journal, journal id"),
}
_FIELD_AND_RANK = {heading: (field, rank) for field, own in _HEADINGS.items() for rank, heading in enumerate(own)}
# The only field that several columns can fill.
JOINED = "payment_ref"

DIRECTIONS = {
    **dict.fromkeys(_phrases("d, dr, db, dbit, debit, out, t, terheles, kimeno, s, soll, af, cargo, -"), -1),
    **dict.fromkeys(_phrases("c, cr, crdt, credit, in, j, jovairas, bejovo, h, haben, bij, abono, +"), 1),
}
NOT_BOOKED = frozenset(
    _phrases(
        """pending, reverted, declined, failed, cancelled, canceled, rejected, fuggo, fuggoben, zarolt, elutasitva,
        elutasitott, visszavonva, vorgemerkt, umsatz vorgemerkt, ausstehend, abgelehnt, en attente, pendiente"""
    )
)
_ON_A_DAY = r" (?:as of|as at|at|on|am|vom|per|zum|au|al) (?:\d\d? [a-z]+|[a-z]+ \d\d?|\d\d? \d\d?) \d{2,4}"
# "Balance" alone, or with a number, is also what a customer writes on the rest of an invoice.
BALANCE_ROW = re.compile(
    r"(?:(?:opening|closing|starting|ending|beginning) balance|balance (?:brought|carried) forward"
    r"|(?:nyito|zaro) ?egyenleg|(?:anfangs|end)saldo"
    r"|(?:alter |neuer )?kontostand|(?:ancien|nouveau) solde|saldo (?:inicial|final|anterior))"
    rf"(?:{_ON_A_DAY}|[\d ]*)|(?:balance|saldo|solde){_ON_A_DAY}"
)
TOTAL_ROW = re.compile(r"\b(?:totals?|sum|balance|osszesen|egyenleg|summe|gesamt|saldo|solde)\b")


def plain(cell: Any) -> str:
    return " ".join(words_of(str(cell)))


def direction_of(cell: Any) -> int | None:
    return DIRECTIONS.get(plain(cell) or str(cell))


def holds_directions(cells: Sequence[Any]) -> bool:
    """A column of dashes is only empty."""
    filled = set(cells) - {""}
    return bool(filled - {"-"}) and all(map(direction_of, filled))


def known_heading(heading: Any) -> tuple[str, int] | None:
    """Its field, and how far down the field's headings it is.

    >>> known_heading("Összeg (Ft)")[0], known_heading("Közlemény 2")[0]
    ('amount', 'payment_ref')
    """
    words = [word for word in words_of(str(heading)) if word not in {*CURRENCIES, "ft", "in", "euros"}]
    return _FIELD_AND_RANK.get(plain(heading)) or _FIELD_AND_RANK.get(" ".join(words).rstrip("123456789 "))


def suggested_fields(table: list[list[Any]], remembered: dict[str, str | bool]) -> dict[int, str]:
    """By column. A field that was set by hand in an earlier import comes first, and a column that was left out last.

    All banks share what is remembered, so one bank's only date must not push aside another's better one.
    """
    offers = []
    for column, (heading, *cells) in enumerate(zip(*table, strict=True)):
        field, rank = known_heading(heading) or (None, 0)
        chosen = remembered.get(heading.lower(), field)
        if chosen and chosen != field:
            offers.append((-1, rank, column, str(chosen)))
        elif field in (None, "transaction_type") and holds_directions(cells):
            offers.append((0, 0, column, "direction"))
        elif field and (chosen or field != JOINED):
            offers.append((0 if chosen else 1, rank, column, field))
    fields: dict[int, str] = {}
    for _source, _rank, column, field in sorted(offers):
        if field == JOINED or field not in fields.values():
            fields[column] = field
    return fields
