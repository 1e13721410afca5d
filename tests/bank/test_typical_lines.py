"""A small company's month at the bank, in the words that banks and payers use."""

from datetime import timedelta

from odoo.tests import tagged

from ..playbooks.common import TODAY, PlaybookCase

SERIES = f"INV/{(TODAY - timedelta(30)).year}"


@tagged("post_install", "-at_install")
class TestTypicalLines(PlaybookCase):
    def sold(self, customer, amounts):
        partner = self.new_vendor(customer)
        return [self.invoice(amount, partner, name=f"{SERIES}/{serial:05}").name for serial, amount in amounts.items()]

    def bought(self, vendor, amount, days_ago=2, **values):
        return [self.invoice(amount, self.new_vendor(vendor), days_ago, move_type="in_invoice", **values).name]

    def test_a_card_pays_a_known_vendor_before_their_foreign_bill(self):
        bill = self.bought("Nordwolke Online GmbH", 49, 0, currency_id=self.eur.id)
        facts = {"partner_name": "Nordwolke Online GmbH", "date": TODAY - timedelta(2)}
        entry = self.result("match_statement_line", line_id=self.transaction(-19_700, "Card payment", **facts).id)
        self.assertEqual([row["label"] for row in entry["entry"]], bill)

    def proposed(self, *facts, **values):
        entry = self.result("match_statement_line", line_id=self.transaction(*facts, **values).id)["entry"]
        return [row["label"] for row in entry]

    def test_without_rates_in_odoo_a_foreign_bill_is_paid_at_its_own(self):
        self.eur.rate_ids.unlink()
        euros = {"currency_id": self.eur.id, "invoice_currency_rate": 1 / 385}
        bill = self.bought("Rhein GmbH", 590, 30, ref="RE-2610442", **euros)
        self.assertEqual(self.proposed(-229_000, "RE-2610442", partner_name="Rhein GmbH"), bill)

    def test_shortened_serials_may_look_like_years(self):
        invoices = {"SZ-2026-1899": 38_100, "SZ-2026-2010": 63_500, "SZ-2026-2044": 12_700, "SZ-2026-2050": 900}
        vendor = self.new_vendor("Csavar Kft.")
        names = [self.invoice(total, vendor, move_type="in_invoice", ref=ref).name for ref, total in invoices.items()]
        self.assertEqual(self.proposed(-114_300, "SZ-2026-1899, 2010, 2044", partner_id=vendor.id), names[:3])

    def test_twelve_typical_lines(self):
        hotel = self.sold("Nádas Panzió Kft.", {11: 254_000})
        bakery = self.sold("Kovász Pékség Bt.", {12: 508_000})
        school = self.sold("Tinta Oktató Kft.", {40: 19_000, 41: 38_100, 42: 63_500, 43: 12_700})[1:]
        gallery = self.sold("Keret Galéria Bt.", {56: 9_900, 57: 25_400, 58: 50_800, 59: 76_200})[1:]
        florist = self.sold("Szirom Virág Kft.", {70: 495_000})
        fuel = self.bought("Tankpont Üzemanyag Zrt.", 23_456)
        hosting = self.bought("Nordwolke Online GmbH", 49, 0, currency_id=self.eur.id)
        phone = self.bought("Dunafon Távközlési Zrt.", 18_990, 14)
        timber = self.bought("Deszka Fatelep Kft.", 317_500, 20, ref="DF-2026/0815")
        lines = [
            (254_000, f"{SERIES}/00011", "NADAS PANZIO KFT", hotel),
            (200_000, f"reszlet {SERIES}/12", "KOVASZ PEKSEG", bakery),
            (114_300, f"{SERIES}/00041, 42, 43", "TINTA OKTATO KFT", school),
            (152_400, f"{SERIES}/00057-59 szamlak", "KERET GALERIA", gallery),
            (500_000, f"{SERIES}/00070", "SZIROM VIRAG KFT", [*florist, "Overpayment"]),
            (-23_456, "Vásárlás kártyával 5412 **** 7731 TANKPONT 0412 BUDAORS", "", fuel),
            (-20_410, "CARD PAYMENT NORDWOLKE.COM GUNZENHAUSEN DE", "", hosting),
            (-18_990, "Csoportos beszedés DUNAFON TAVKOZLESI ZRT ugyfel 30417755", "", phone),
            (-317_500, "DF-2026/0815", "Deszka Fatelep Kft.", timber),
            # Nothing in the books says how to book these the first time.
            (-412_000, "24681353-2-42 ÁFA", "NAV ÁFA bevételi számla", None),
            (-4_900, "Havi számlavezetési díj", "", None),
            (-385_000, "Munkabér", "Kiss Anna", None),
        ]
        proposed = {}
        for amount, text, name, _pays in lines:
            line = self.transaction(amount, text, partner_name=name)
            entry = self.result("match_statement_line", line_id=line.id).get("entry")
            proposed[text] = entry and [row["label"] for row in entry]
        self.maxDiff = None
        self.assertEqual(proposed, {text: pays for _amount, text, _name, pays in lines})
