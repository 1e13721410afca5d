"""An accountant takes a first pile from empty books to correct drafts, in a browser."""

from datetime import date, timedelta
from decimal import Decimal
from random import Random

from odoo import Command
from odoo.tests import HttpCase, tagged

from ...benchmarks.invoices.companies import make_bank_accounts, make_company
from ...benchmarks.invoices.simple import make_line
from ...models.features.vendor_bills import completing
from ...wizards.vendor_bills import waiting
from .common import Books, invoice_of

# Each vendor's name, country and number of bills. Then its lines: wording, quantity, price, rate or reason for 0%,
# and the account and tax of Odoo's Hungarian chart that they belong on.
PILE = [
    ("Sávhíd Telekom Zrt.", "HU", 2, [("Mobil díj", 12, 5400, 27, 527, "V27"), ("Internet", 1, 9900, 5, 527, "V5")]),
    ("Fényár Áramszolgáltató Zrt.", "HU", 2, [("Villamos energia", 1, 310_000, 27, 5118, "V27")]),
    ("Forrás Vízmű Zrt.", "HU", 1, [("Ivóvíz", 31, 510, 27, 5118, "V27"), ("Csatornadíj", 31, 700, 27, 5118, "V27")]),
    ("Kútfő Olaj Kft.", "HU", 3, [("Gázolaj", 48, 480, 27, 5113, "V27"), ("Ablakmosó", 1, 1900, 27, 5113, "V27")]),
    ("Quillbase Inc.", "US", 2, [("Team plan", 15, 18, "reverse_charge", 529, "VIMS")]),
    ("Sketchwell Ltd.", "IE", 1, [("Annual subscription", 1, 2900, "reverse_charge", 529, "VEU27S")]),
    ("Beaconfield Media Ltd.", "IE", 2, [("Search advertising", 1, 740, "reverse_charge", 5295, "VEU27S")]),
    ("Talwerk Schrauben GmbH", "DE", 2, [("Holzschraube 4x40", 500, 2, "intra_eu", 814, "VEU27T")]),
    ("Kerék Zrt.", "HU", 2, [("Lízingdíj", 1, 150_000, 27, 522, "V27"), ("Kamat", 1, 41_000, "exempt", 873, "VT")]),
    ("Tengerjáró Spedíció Kft.", "HU", 1, [("Közúti fuvardíj", 1, 410_000, 27, 523, "V27")]),
    ("Csarnok Ipari Park Kft.", "HU", 2, [("Raktárbérlet", 1, 1_700_000, 27, 522, "V27")]),
    ("Vasfog Kft.", "HU", 3, [("Zsanér 60 mm", 200, 900, 27, 814, "V27"), ("Retesz", 80, 640, 27, 814, "V27")]),
    ("Ecset Stúdió Bt.", "HU", 2, [("Arculattervezés", 1, 150_000, "exempt", 5295, "VT")]),
    ("Zsalu Építő Kft.", "HU", 1, [("Csarnoképítés", 1, 3_500_000, "reverse_charge", 161, "VF")]),
    ("Patyolat Bt.", "HU", 2, [("Irodatakarítás", 1, 180_000, 27, 528, "V27")]),
    ("Nyárfa Hotel Kft.", "HU", 1, [("Szállás", 2, 30_000, 5, 5513, "V5"), ("Reggeli", 2, 4000, 27, 5513, "V27")]),
    ("Bogrács Étterem Kft.", "HU", 1, [("Menü", 6, 7000, 5, 5598, "V5")]),
    ("Fürge Futár Kft.", "HU", 2, [("Csomagszállítás", 300, 1200, 27, 523, "V27")]),
    ("Pajzs Biztosító Zrt.", "HU", 1, [("Vagyonbiztosítás", 1, 900_000, "exempt", 533, "VT")]),
    ("Kódfa Informatika Kft.", "HU", 1, [("Rendszerfelügyelet", 1, 190_000, 27, 529, "V27")]),
    ("Egérpad Kft.", "HU", 1, [("Laptop", 2, 450_000, 27, 143, "V27"), ("Toner", 3, 30_000, 27, 5116, "V27")]),
    ("Gerenda Bútor Kft.", "HU", 1, [("Előleg", 1, 800_000, 27, 352, "V27")]),
    ("Paragrafus Tanácsadó Kft.", "HU", 1, [("Jogi tanácsadás", 5, 40_000, 27, 529, "V27")]),
    ("Dugattyú Kft.", "HU", 1, [("Fékjavítás", 1, 64_000, 27, 524, "V27"), ("Fékbetét", 1, 21_000, 27, 524, "V27")]),
    ("Őrtorony Kft.", "HU", 1, [("Portaszolgálat", 1, 160_000, 27, 529, "V27")]),
    ("Lindenhof Werkzeuge GmbH", "DE", 1, [("Hammer 500 g", 200, 4, "intra_eu", 814, "VEU27T")]),
]  # fmt: skip
LANGUAGES = {"HU": "hu", "DE": "de"}
CURRENCIES = {"HU": "HUF", "US": "USD"}


@tagged("post_install", "-at_install")
class TestFirstDay(Books, HttpCase):
    browser_size = "1280x800"
    # One request works through the whole pile, and the others wait for the one cursor that a test has.
    test_cursor_lock_timeout = 120

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.set_up_books()
        cls.earlier.button_draft()
        cls.earlier.with_context(force_delete=True).unlink()
        for record in (cls.vendor, cls.rent, cls.power, cls.goods, cls.vat27, cls.vat5, cls.vat0):
            record.unlink()
        for currency in (cls.env.ref("base.EUR"), cls.env.ref("base.USD")):
            rate = {"name": "2026-03-01", "rate": 1 / 390, "company_id": cls.company.id}
            currency.write({"active": True, "rate_ids": [Command.create(rate)]})

    def invoices(self, name, country, count, items):
        supplier = make_company(country, Random(name), at_home=country == "HU")
        supplier.name = name
        accounts = make_bank_accounts(country, Random(name), at_home=country == "HU")
        for serial in range(count):
            lines = [
                make_line(wording, quantity, price + serial, *((0,) if isinstance(rate, str) else (rate,)))
                for wording, quantity, price, rate, *_coding in items
            ]
            for line, item in zip(lines, items, strict=True):
                line.regime = item[3] if isinstance(item[3], str) else None
            facts = {"supplier": supplier, "bank_accounts": accounts, "currency": CURRENCIES.get(country, "EUR")}
            facts["issue_date"] = date(2026, 3, 13) + timedelta(serial)
            yield invoice_of(*lines, step=Decimal(1 if country == "HU" else "0.01"), **facts)

    def test_forty_bills_of_new_vendors_take_at_most_forty_clicks(self):
        pile = {
            self.draft(invoice, language=LANGUAGES.get(vendor[1], "en")): (invoice, vendor[3])
            for vendor in PILE
            for invoice in self.invoices(*vendor)
        }
        self.assertEqual(len(pile), 40)
        # No cron runs in a test, so nothing may go to the workers.
        self.patch(completing, "LONG_SELECTION", len(pile))
        for module in (completing, waiting):
            self.patch(module, "WAIT_SECONDS", 600)
        self.start_tour("/odoo/vendor-bills", "ai_skills_first_day", login="clerk", timeout=400)
        ref = self.env["account.chart.template"].ref
        for bill, (invoice, items) in pile.items():
            with self.subTest(invoice.supplier.name):
                header = {"state": "draft", "ref": invoice.number, "amount_total": float(invoice.total)}
                self.assertRecordValues(bill, [{**header, "invoice_date": invoice.issue_date}])
                self.assertEqual(bill.partner_id.name, invoice.supplier.name)
                codings = [{"account_id": ref(f"l10n_hu_{item[4]}").id, "tax_ids": ref(item[5]).ids} for item in items]
                self.assertRecordValues(bill.invoice_line_ids, codings)
