"""The two formats of Hungarian invoicing services: APEH's of 2005, which they embed in PDFs, and Számlázz.hu's own."""

import re
from decimal import Decimal

from ...words import fold
from ..values import Invoice, Kind, Line, Party, Problem, Reading, Regime, TaxGroup
from . import en16931
from .node import Node

_ZERO = Decimal(0)
# What stands in place of a rate.
_REGIMES: dict[str, Regime] = {
    **dict.fromkeys(("aam", "tam", "maa", "nam", "k.afa"), "exempt"),
    **dict.fromkeys(("f.afa", "fad", "eufad37", "eufade"), "reverse_charge"),
    **dict.fromkeys(("eu", "eut", "kbaet", "kbauk"), "intra_eu"),
    **dict.fromkeys(("euk", "eukt", "eam"), "export"),
    **dict.fromkeys(("akk", "atk", "tehk", "tahk", "ho", "eue"), "outside_scope"),
}
_RATE = re.compile(r"([0-9]{1,2}(?:[.,][0-9]{1,6})?) ?%?")
_CURRENCIES: dict[str | None, str] = {None: "HUF", "FT": "HUF"}
# Számlázz.hu's codes for a request for payment and a delivery note.
_KINDS: dict[str | None, Kind] = {"D": "proforma", "SL": "other"}
# Its codes for a storno and a credit note, which should have negative amounts.
_REFUNDS = ("SS", "JS")


def read_apeh(root: Node) -> Reading:
    head, info = root.first("fejlec"), root.first("fejlec/szamlainfo")
    # Free text, as the page has it.
    title = fold(info.text("szamlatipusa") or "")
    invoice = Invoice(
        source="xml",
        kind="proforma"
        if re.search("dijbekero|pro ?forma", title)
        else "other"
        if "szallitolevel" in title
        else "invoice",
        is_advance="eloleg" in title,
        number=info.text("sorszam"),
        cited_numbers=info.texts("hivatkozottszamla"),
        issue_date=info.day("kialldatum"),
        delivery_date=info.day("teljdatum"),
        due_date=info.day("fizhatarido"),
        supplier=_party(head.first("elado")),
        buyer=_party(head.first("vevo")),
        currency=_currency(info.code("penznem")),
        lines=[_line(line, "termeknev", "menny", "nettoar") for line in root.all("tetelek/tetel")],
        taxes=[_group(group, "nettoar", "afaertek") for group in root.all("osszesites/afarovat")],
    )
    totals = root.first("osszesites/vegosszeg")
    net, tax, gross = map(totals.amount, ("nettoarossz", "afaertekossz", "bruttoarossz"))
    en16931.set_totals(invoice, net, tax, gross, None)
    is_positive_storno = re.search("sz?torno|ervenytelen|jovair", title) and (invoice.total or 0) > 0
    return Reading(invoice, [Problem("ambiguous_sign")] if is_positive_storno else [])


def read_szamlazz(root: Node) -> Reading:
    info = root.first("alap")
    invoice = Invoice(
        source="xml",
        kind=_KINDS.get(info.code("tipus"), "invoice"),
        is_advance=info.code("tipus") == "ES",
        number=info.text("szamlaszam"),
        cited_numbers=info.texts("hivszamlaszam"),
        order_numbers=en16931.references(info.texts("rendelesszam")),
        issue_date=info.day("kelt"),
        delivery_date=info.day("telj"),
        due_date=info.day("fizh"),
        supplier=_party(root.first("szallito")),
        buyer=_party(root.first("vevo")),
        bank_accounts=en16931.references(root.texts("szallito/bank/bankszamla")),
        currency=_currency(info.code("devizanem")),
        lines=[_line(line, "nev", "mennyiseg", "netto") for line in root.all("tetelek/tetel")],
        taxes=[_group(group, "netto", "afa") for group in root.all("osszegek/afakulcsossz")],
    )
    net, tax, gross = map(root.first("osszegek/totalossz").amount, ("netto", "afa", "brutto"))
    en16931.set_totals(invoice, net, tax, gross, None)
    if invoice.currency != "HUF" and (rate := info.amount("devizaarf")) and rate != 1:
        invoice.local_currency, invoice.exchange_rate = "HUF", rate
    problems = [Problem("marked_void", {"stamp": "sztornózott"})] if info.flag("sztornozott") else []
    if info.code("tipus") in _REFUNDS and (invoice.total or 0) > 0:
        problems.append(Problem("ambiguous_sign"))
    return Reading(invoice, problems, warnings=[Problem("marked_as_test")] if info.flag("teszt") else [])


def _currency(code: str | None) -> str | None:
    return _CURRENCIES.get(code, code)


def _party(party: Node) -> Party:
    address = party.first("cim")
    return Party(
        name=party.text("nev"),
        tax_numbers=en16931.references(party.texts("csoportazonosito", "adoszam", "adoszameu")),
        street=" ".join(address.texts("cim|kozternev|kozterjell|hazszam")) or None,
        zip=address.text("irsz|irszam"),
        city=address.text("telepules"),
    )


def _category(node: Node) -> en16931.Category:
    stated = node.text("afakulcs") or ""
    if regime := _REGIMES.get(fold(node.text("afatipus") or stated)):
        return en16931.Category(_ZERO, regime)
    rate = _RATE.fullmatch(stated)
    return en16931.Category(Decimal(rate[1].replace(",", ".")) if rate else _ZERO, None)


def _line(line: Node, name: str, quantity: str, net: str) -> Line:
    tax = _category(line)
    return Line(
        description=line.text(name) or "",
        amount=line.amount(net) or _ZERO,
        tax_rate=tax.rate,
        quantity=line.amount(quantity) or Decimal(1),
        unit_price=line.amount("nettoegysegar|nettoegysar"),
        regime=tax.regime,
    )


def _group(group: Node, net: str, tax: str) -> TaxGroup:
    rate, regime = _category(group)
    return TaxGroup(rate or _ZERO, group.amount(net) or _ZERO, group.amount(tax) or _ZERO, regime)
