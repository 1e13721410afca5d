from datetime import date

from odoo.exceptions import AccessError
from odoo.tests import tagged

from ...lib.spreadsheets import as_xlsx
from ..common import new_user
from ..playbooks.common import PlaybookCase

MARCH = """Számlakivonat
Időszak;2026.03.01.;2026.03.04.

Könyvelés dátuma;Partner neve;Közlemény;Terhelés;Jóváírás
2026.03.02.;Árvíztűrő Bolt Kft.;Előleg;;1 250 000,00
2026.03.04.;Büfé;Kávé;990,00;
2026.03.04.;Büfé;Kávé;990,00;
"""
LINES = [(date(2026, 3, 2), 1_250_000, "Előleg"), *[(date(2026, 3, 4), -990, "Kávé")] * 2]


@tagged("post_install", "-at_install")
class TestImport(PlaybookCase):
    def load(self, data, name="statement.csv", user=None, journal=None, dryrun=False, chosen=None, **options):
        """As Odoo's screen does it: a preview, and then the import with the columns that it suggested."""
        wizard = self.env["base_import.import"].with_user(user or self.clerk)
        data = data.encode("cp1250") if isinstance(data, str) else data
        wizard = wizard.create({"res_model": "account.bank.statement.line", "file": data, "file_name": name})
        formats = {"float_thousand_separator": ",", "float_decimal_separator": ".", "date_format": "", "quoting": '"'}
        preview = wizard.parse_preview({**formats, "has_headers": True, "limit": 2000, "skip": 0, **options})
        if "error" in preview:
            return {"messages": [{"message": preview["error"]}]}
        fields = chosen or [preview["matches"].get(place, [False])[0] for place in range(len(preview["headers"]))]
        columns = [heading.lower() for heading in preview["headers"]]
        wizard = wizard.with_context(default_journal_id=journal and journal.id)
        return wizard.execute_import(fields, columns, preview["options"], dryrun)

    def refusal(self, *arguments, **options):
        before = self.lines()
        [message] = self.load(*arguments, **options)["messages"]
        self.assertEqual(self.lines(), before)
        return message["message"]

    def lines(self):
        self.env.invalidate_all()
        return self.env["account.bank.statement.line"].search([("company_id", "=", self.company.id)], order="id")

    def stored(self):
        return [(line.date, line.amount, line.payment_ref) for line in self.lines()]

    def test_a_file_is_taken_once_and_an_overlap_adds_what_is_new(self):
        self.assertEqual((self.load(MARCH, dryrun=True)["messages"], self.stored()), ([], []))
        self.assertEqual((self.load(MARCH)["ai_skills_notes"], self.stored()), ([], LINES))
        self.assertEqual(self.lines()[0].partner_name, self.customer.name)
        self.lines()[1].with_user(self.clerk).payment_ref = "Something else"
        self.assertIn("already in", self.refusal(MARCH))
        result = self.load(MARCH + "2026.03.04.;Büfé;Kávé;990,00;\n2026.03.05.;Büfé;Tea;990,00;\n")
        self.assertEqual(result["ai_skills_notes"], ["New: 2. Already there, and left out: 3."])
        self.assertEqual(self.stored()[3:], [LINES[1], (date(2026, 3, 5), -990, "Tea")])

    def test_a_spreadsheet_and_the_same_statement_as_text(self):
        rows = [[], ["Date", "Description", "Amount"], *([day, text, amount] for day, amount, text in LINES)]
        self.load(as_xlsx(["My account", "", ""], rows), "statement.xlsx")
        self.assertEqual(self.stored(), LINES)
        self.assertIn("already in", self.refusal(MARCH.encode("utf-16")))

    def test_like_payments_in_two_batches_are_both_kept(self):
        self.assertEqual(self.load(MARCH, limit=2)["nextrow"], 2)
        self.assertEqual((self.load(MARCH, limit=2, skip=2)["nextrow"], self.stored()), (0, LINES))
        result = self.load(MARCH + "2026.03.05.;Büfé;Tea;990,00;\n", limit=2)
        self.assertEqual((result["messages"], result["ids"], result["nextrow"]), ([], [], 2))

    def test_a_typed_line_counts_and_one_in_other_words_is_named(self):
        self.transaction(1_250_000, "előleg", date=date(2026, 3, 2))
        self.transaction(-990, "Parking", date=date(2026, 3, 4))
        notes = self.load(MARCH)["ai_skills_notes"]
        self.assertEqual((len(self.lines()), "Check for doubles" in notes[1]), (4, True))

    def test_the_banks_id_tells_like_payments_of_two_files_apart(self):
        heading = "Date,Label,Amount,Transaction ID\n"
        self.load(heading + "2026-03-04,Coffee,-990,A1\n")
        self.load(heading + "2026-03-04,Coffee,-990,A2\n")
        self.assertEqual(self.stored(), [(date(2026, 3, 4), -990, "Coffee")] * 2)
        self.assertIn("already in", self.refusal(heading + "2026-03-04,Coffee,-990,A2\n"))

    def test_a_fee_on_top_is_a_line_of_its_own(self):
        text = "Date,Name,Amount,Fee,Balance\n2026-03-02,Alma,500,0,500\n2026-03-04,Shop,-300,20,180\n"
        self.load(text)
        self.assertEqual([line[1:] for line in self.stored()], [(500, "Alma"), (-300, "Shop"), (-20, "Fee")])
        self.assertIn("already in", self.refusal(text))

    def test_a_cards_purchases_are_not_taken_for_refunds(self):
        card = self.bank.create({"name": "Card", "code": "CRD", "type": "credit"})
        text = "Date,Label,Amount\n2026-03-02,Fuel,70\n2026-03-03,Taxi,20\n2026-03-04,Thank you,-90\n"
        self.assertIn("minus sign", self.refusal(text, journal=card))

    def test_day_and_month_are_never_guessed(self):
        text = "Date,Label,Amount\n03/04/2026,Rent,-5\n"
        self.assertIn("2026-03-04 or 2026-04-03", self.refusal(text))
        self.load(text, date_format="%d/%m/%Y")
        self.assertEqual(self.stored(), [(date(2026, 4, 3), -5, "Rent")])

    def test_columns_that_were_chosen_are_remembered(self):
        self.load("Mikor;Mennyi;Mi\n2026.03.02;5;Egy\n", chosen=["date", "amount", "payment_ref"])
        self.load("Mikor;Mennyi;Mi\n2026.03.03;6;Kettő\n")
        self.assertEqual(self.lines().mapped("payment_ref"), ["Egy", "Kettő"])

    def test_a_card_payments_own_currency(self):
        heading = "Date,Label,Amount,Original amount,Original currency\n"
        self.load(heading + "2026-03-02,A,-4100,10.00,EUR\n2026-03-02,B,-70,70,HUF\n2026-03-02,C,-9,1,XYZ\n")
        self.assertEqual(self.lines().mapped("amount_currency"), [-10, 0, 0])

    def test_the_bank_account_must_be_clear_and_ours(self):
        euro = self.bank.create({"name": "Euro", "code": "EUR", "type": "bank", "currency_id": self.eur.id})
        self.assertIn("choose the bank account", self.refusal(MARCH))
        self.assertIn("kept in EUR", self.refusal("Date,Amount,Currency\n2026-03-02,5,HUF\n", journal=euro))
        self.load(MARCH, journal=self.bank)
        self.load("Date,Label,Amount,Journal\n2026-03-04,Kávé,-990,Euro\n")
        self.assertEqual(self.lines()[3:].journal_id, euro)
        theirs = {"name": "Theirs", "code": "THR", "type": "bank", "company_id": self.env.ref("base.main_company").id}
        self.assertIn("choose the bank account", self.refusal(MARCH, journal=self.bank.sudo().create(theirs)))

    def test_no_import_without_the_right_into_a_locked_period_or_of_another_format(self):
        here = {"company_id": self.company.id, "company_ids": self.company.ids}
        with self.assertRaises(AccessError):
            self.load(MARCH, user=new_user(self.env, "biller", "account.group_account_invoice", **here))
        self.assertIn("No table", self.refusal(b""))
        self.company._write({"fiscalyear_lock_date": date(2026, 3, 3)})
        self.assertIn("locked", self.refusal(MARCH))

    def test_other_imports_are_odoos(self):
        values = {"res_model": "res.partner", "file": b"name,ref\nAlma,1", "file_name": "a.csv"}
        wizard, options = self.env["base_import.import"].with_user(self.clerk).create(values), {"quoting": '"'}
        result = wizard.execute_import(["name", "ref"], ["name", "ref"], {**options, "has_headers": True})
        self.assertEqual(self.customer.browse(result["ids"]).name, "Alma")
