"""The words of statements of account in Hungarian, English, German, Czech, Spanish and French, in folded letters."""

import re
from typing import Literal

Role = Literal["number", "reference", "text", "date", "amount", "open", "balance", "debit", "credit", "other"]


def _any(words: str) -> re.Pattern[str]:
    """Compile patterns that commas part. In one, a space stands for itself."""
    return re.compile("|".join(re.split(r",\s+", words.strip())))


TITLE = _any(
    r"""egyenleg ?(?:kozl|ertesit|egyeztet|igazol), folyoszamla[ -]?(?:kivonat|egyeztet|kimutatas),
    nyitott (?:tetel|szamla),
    (?:(?:account|customer|supplier|vendor|activity|open item) )?statement(?: of accounts?)?$, statement of account,
    open (?:items|invoices), outstanding invoices, balance confirmation, kontoauszug, saldenbestatigung,
    saldenmitteilung, (?:liste )?(?:der )?offenen?[ -]posten, op-liste, (?:kunden|debitoren)konto,
    (?:odsouhlaseni|potvrzeni|inventarizace|prehled|vypis|seznam) (?:\w+ )?(?:pohledavek|zavazku|zustatku|salda|faktur),
    saldokonto, vypis z uctu, extracto de (?:cuenta|cliente), estado de cuenta, confirmacion de saldo,
    (?:relacion de )?facturas pendientes, releve (?:de compte|de factures|client), extrait de compte,
    situation de compte, confirmation de solde"""
)
# A cell that is an invoice's own title, or labels its number.
INVOICE_TITLE = re.compile(
    r"(?:tax |e-|havi )?(?:invoice|credit note|szamla|rechnung|gutschrift|faktura|factura|facture)"
    r"(?:[ -]+danovy doklad)?(?:s?[ -]?(?:number|nummer|numero|no|nr|n[°º]|#|c|cislo|sorszama?|szama))?"
    r"[.: ]*(?:\S*\d\S*)?"
)
AS_OF = _any(
    r"""fordulonap, egyenleg datuma, as (?:of|at), statement date, stichtag, stand (?:vom|per|zum), \bper\b, ke dni,
    k datu, fecha de corte, a fecha, saldo al?\b, arrete au, (?:solde|situation|releve|compte) au\b, saldo zum"""
)
DATED = _any(r"\bkelt, \bdatum\b, \bdate\b, \bfecha\b")
OPENING = _any(
    r"""nyito, athozat, elozo egyenleg, opening, (?:brought|balance) forward, previous balance, \bb/f\b, anfangs,
    vortrag, pocatecni, saldo (?:inicial|anterior), solde (?:initial|anterieur|precedent), a nouveau"""
)
TOTAL = _any(
    r"""osszesen, egyenleg, \btotal, balance, amount due, summe, saldo, gesamt, celkem, zustatek, solde, \bsuma\b"""
)
PAYMENT = _any(
    r"""befizet, kiegyenlit, atutalas, \bbank\b, payment, receipt, remittance, zahlung, uberweisung, platba, uhrada,
    \bpago\b, cobro, transferencia, paiement, reglement, virement"""
)
CREDIT_NOTE = _any(r"jovairo(?: szamla)?, credit (?:note|memo), gutschrift, dobropis, nota de credito, abono, avoir")
INVOICE = _any(r"invoice, szamla, rechnung, faktura, factura, facture")

# The first that a heading has decides, so `Invoice date` is a date and `Amount due` is what is open.
HEADINGS: list[tuple[Role, re.Pattern[str]]] = [
    ("amount", _any(r"brutto, gross, \bttc\b, incl, vc(?:etne|\.) dph, \bs dph, con iva")),
    (
        "other",
        _any(
            r"""\bnet(?:to|o)?\b, \b(?:vat|tax|afa|mwst|ust|dph|iva|tva|ht|base)\b,
            \b(?:days|napok?|tage|dn[iuy]|dias|jours)\b,
            rendeles, order, \bpo\b(?! splat), bestell, auftrag, objednav, pedido, commande, customer, kunde, client,
            vevo, ugyfel, zakazni, \bmod(?:ja|e)?\b, method, zahlungsart, zpusob, \bforma\b, ^(?:currency|penznem)$,
            ^(?:devizanem|wahrung|mena|moneda|divisa|devise)$, due date, date due, due on, ^due$, esedekes(?:seg)?$,
            hatarido, fallig(?:keit\w*| am)?$, splatnost, vencimiento, \bvto\b, echeance, teljesites, duzp,
            (?:payment|paid) date"""
        ),
    ),
    (
        "open",
        _any(
            r"""nyitott, hatralek, tartozas, fennallo, kiegyenlitetlen, fizetendo, open, outstanding, unpaid, remaining,
            \bdue\b, owing, offen, \brest, zbyva, neuhrazen, k uhrade, dluh, pendiente, \bdu\b(?! \w{4})"""
        ),
    ),
    ("balance", _any(r"egyenleg, balance, saldo, zustatek, solde")),
    ("debit", _any(r"tartozik, terheles, debit, charges, ^soll\b, ma dati, ^md$, ^debe\b, ^cargos?\b")),
    (
        "credit",
        _any(
            r"""kovetel\b, jovairas, credit, payments, ^haben\b, ^dal\b, ^haber\b, ^abonos?\b, paid, fizetve, fizetett,
            kiegyenlit, bezahlt, gezahlt, uhrazeno, pagado, cobrado, \bpaye\b, \bregle\b"""
        ),
    ),
    ("date", _any(r"\bkelte?\b, datum, kiallit, \bdate, issued, vystaven, fecha")),
    ("amount", _any(r"osszeg, ertek, amount, total, value, betrag, summe, castka, celkem, importe, montant")),
    ("text", _any(r"tipus, \btype?\b, \btipo\b, art$, \bdruh\b")),
    ("number", _any(r"szamla, invoice, rechnung, faktur, factur, ^re[.-]+ ?nr")),
    (
        "reference",
        _any(
            r"""bizonylat, sorszam, hivatkozas, document, number, ^no\b, ^ref, beleg, nummer, ^nr\b, doklad, cislo,
            variabilni, ^vs$, numero, ^n[°º.], piece"""
        ),
    ),
    (
        "text",
        _any(
            r"""megnevezes, szoveg, leiras, description, details, activity, transaction, text, bezeichnung, popis,
            concepto, descripcion, libelle"""
        ),
    ),
]
