"""From bills that wait to filled ones: Waiting Bills, New Vendors, and Accounts and Taxes."""

from dataclasses import replace
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from odoo.exceptions import AccessError, UserError
from odoo.tests import Form, tagged

from ...benchmarks.invoices.simple import make_line
from ...benchmarks.invoices.ubl import ubl
from ...lib.invoice.values import Party
from ..common import new_user
from .coding_case import STRANGER, CodingCase
from .common import IBAN, OTHER_IBAN, invoice_of, party

MEMBER, GROUP = "10891243-4-44", "26150569-5-44"


@tagged("post_install", "-at_install")
class TestNewVendors(CodingCase):
    def test_one_press_adds_the_ticked_vendors_as_printed(self):
        other = party("Másik Kft.", "55667788-2-13")
        bills = self.left(
            invoice_of(supplier=STRANGER, bank_accounts=[IBAN]), invoice_of(("A", 5, 27), supplier=STRANGER)
        )
        unticked = self.left(invoice_of(supplier=other))
        table = self.vendor_table()
        self.assertEqual(table.row_ids.mapped("bill_count"), [2, 1])
        table.row_ids[1].is_ticked = False
        self.assertEqual(table.action_add()["params"]["next"]["res_model"], "ai.bill.open.lines")
        printed = {"name": STRANGER.name, "vat": STRANGER.tax_numbers[0], "country_id": self.env.ref("base.hu").id}
        self.assertRecordValues(bills.partner_id, [{**printed, "create_uid": self.clerk.id}])
        self.choose(self.goods)
        self.assertEqual(bills[0].partner_bank_id.ai_skills_key, IBAN)
        self.assertEqual(bills.mapped("ai_skills_status"), ["ready"] * 2)
        self.assertEqual(self.waiting_rows().bill_ids, unticked)

    def test_it_takes_the_address_and_no_bank_account_on_which_the_documents_differ(self):
        for price, account in enumerate((IBAN, OTHER_IBAN), 1):
            self.read_as(invoice_of(("A", price, 27), supplier=STRANGER, bank_accounts=[account]), "needs_human")
        address = {"street": "Fő utca 12.", "zip": "1011", "city": "Budapest"}
        self.assertRecordValues(self.vendor_table().row_ids, [{**address, "bank_account": False}])

    def test_a_contact_that_has_appeared_meanwhile_is_used(self):
        bill, table = self.left(invoice_of(supplier=STRANGER)), self.vendor_table()
        meanwhile = self.new_vendor("Idegen és Társa", "HU11223344")
        contacts = self.env["res.partner"].search_count([])
        self.assertEqual(table.action_add()["params"]["message"], "Vendors added: 0.")
        self.assertEqual((bill.partner_id, self.env["res.partner"].search_count([])), (meanwhile, contacts))

    def test_a_vat_groups_member_gets_its_own_number(self):
        for name, numbers in (("Tag Zrt.", [GROUP, MEMBER]), ("Másik Tag Kft.", [GROUP])):
            self.read_as(invoice_of(supplier=Party(name, numbers)), "needs_human")
        self.vendor_table().action_add()
        added = self.env["res.partner"].search([("l10n_hu_group_vat", "=", GROUP)], order="name")
        self.assertEqual(added.mapped("vat"), [False, MEMBER])

    def test_a_namesake_with_another_tax_number_is_added_or_chosen(self):
        for number, is_chosen in (("11223344-2-13", True), ("55667788-2-13", False)):
            bill = self.left(invoice_of(supplier=party(vat=number)))
            table = self.vendor_table()
            self.assertIn("another tax number", table.row_ids.note)
            with self.assertRaisesRegex(UserError, "Tick"):
                table.action_add()
            table.row_ids.write({"contact_id": self.vendor.id} if is_chosen else {"is_ticked": True})
            table.action_add()
            self.assertEqual(bill.partner_id.vat, self.vendor.vat if is_chosen else number)
            self.assertIn("has the tax number" if is_chosen else "no posted bill", bill.ai_skills_alert)

    def test_a_row_that_odoo_refuses_stays_with_the_reason_and_the_others_are_added(self):
        bills = self.left(invoice_of(supplier=STRANGER), invoice_of(supplier=party("Másik Kft.", "55667788-2-13")))
        table = self.vendor_table()
        table.row_ids[1].write({"name": False, "vat": False})
        table.action_add()
        self.assertRecordValues(table.row_ids, [{"note": "The vendor needs a name."}])
        self.assertEqual(bills.partner_id.name, STRANGER.name)

    def test_it_takes_the_right_to_add_contacts(self):
        self.left(invoice_of(supplier=STRANGER))
        table = self.vendor_table()
        here = {"company_id": self.company.id, "company_ids": self.company.ids}
        self.clerk = new_user(self.env, "biller", "ai_skills.group_ai_user,account.group_account_invoice", **here)
        with self.assertRaises(AccessError):
            table.with_user(self.clerk).row_ids.read(["name"])
        with self.assertRaises(AccessError):
            self.vendor_table().action_add()


@tagged("post_install", "-at_install")
class TestAccountsAndTaxes(CodingCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.stranger = cls.new_vendor(STRANGER.name, STRANGER.tax_numbers[0])

    def test_each_suggestion_names_its_source(self):
        lines = ("Raktár bérleti díj", 900, 27), ("Gázolaj", 50, 5), ("XK-200", 10, 27), ("Notebook", 400_000, 27)
        bill = self.left(invoice_of(*lines, supplier=STRANGER))
        table = self.line_table()
        accounts = [self.rent, self.chart("l10n_hu_5113"), self.rent, self.chart("l10n_hu_143")]
        self.assertEqual([row.account_id for row in table.row_ids], accounts)
        self.assertEqual([row.tax_id for row in table.row_ids[:2]], [self.vat27, self.vat5])
        for row, words in zip(table.row_ids, (self.earlier.name, "account's name", "main line"), strict=False):
            self.assertIn(words, row.source)
        self.assertEqual(table.action_fill()["params"]["next"]["res_id"], bill.id)
        self.assertEqual(self.accounts_of(bill), accounts)

    def test_import_vat_never_follows_the_freight(self):
        self.left(invoice_of(("Tengeri fuvardíj", 900, 27), ("Import ÁFA", 5000, 0), supplier=STRANGER))
        table = self.line_table()
        self.assertEqual([row.account_id.code for row in table.row_ids], ["523000", False])

    def test_a_new_vendors_reason_for_no_tax_gets_its_tax(self):
        expected = [
            ("Wolken GmbH", "DE811907980", "reverse_charge", "VEU27S"),
            ("Schrauben GmbH", "DE136695976", "intra_eu", "VEU27T"),
            ("Notes Inc.", "EU372041333", "reverse_charge", "VIMS"),
            ("Építő Kft.", "27872420-2-41", "reverse_charge", "VF"),
            ("Kis Anna", "55667788-1-13", "exempt", "VA"),
            ("Pénz Zrt.", "25247767-2-41", "exempt", "VT"),
            ("Ads Ltd", "IE6388047V", None, "VEU27S"),
        ]
        for name, number, regime, _tax in expected:
            self.new_vendor(name, number)
            self.read_as(
                invoice_of(make_line("X", 1, 9, 0, regime=regime), supplier=party(name, number)), "needs_human"
            )
        offered = {row.vendor_id.name: row.tax_id for row in self.line_table().row_ids}
        self.assertEqual(offered, {name: self.chart(tax) for name, _number, _regime, tax in expected})

    def test_lines_without_a_suggestion_follow_the_one_that_a_person_codes(self):
        bill = self.left(invoice_of(("XK-200", 10, 27), ("Gömb", 20, 27), ("Kúp", 30, 27), supplier=STRANGER))
        with Form(table := self.line_table()) as form:
            for index, account in enumerate((self.goods, self.power)):
                with form.row_ids.edit(index) as row:
                    row.account_id = account
        table.action_fill()
        self.assertEqual(self.accounts_of(bill), [self.goods, self.power, self.power])

    def test_one_row_codes_the_same_line_on_all_bills_and_serves_the_next(self):
        bills = self.left(
            *(invoice_of((f"Őrzés {month}", 10 + len(month), 27), supplier=STRANGER) for month in ("május", "június"))
        )
        self.assertEqual(len(self.line_table().row_ids), 1)
        self.choose(self.goods)
        self.assertEqual([len(bill.activity_ids) for bill in bills], [1, 1])
        self.assertEqual((bills | self.filled(supplier=STRANGER)).invoice_line_ids.account_id, self.goods)

    def test_many_kinds_of_line_share_a_row(self):
        self.left(invoice_of(*((f"Idom {letter * 3}", 10, 27) for letter in "bcdfghjklm"), supplier=STRANGER))
        self.assertIn("and 9 more", self.line_table().row_ids.label)

    def test_only_the_open_lines_are_asked_for(self):
        self.booked(("Áramdíj", 20_000, self.power, self.vat27))
        bill = self.left(invoice_of(("Áramdíj", 10, 27), ("Takarítás", 20, 27)))
        self.choose(self.goods)
        self.assertEqual(self.accounts_of(bill), [self.power, self.goods])

    def test_where_only_the_tax_is_open_only_a_tax_is_chosen(self):
        bill, table = self.left(invoice_of(("Irodabérlet", 1000, 5))), self.line_table()
        for wrong in (self.vat27, self.vat27.browse()):
            table.row_ids.tax_id = wrong
            with self.assertRaisesRegex(UserError, "Choose a tax of 5%"):
                table.action_fill()
        table.row_ids.tax_id = self.vat5
        table.action_fill()
        self.assertRecordValues(bill.invoice_line_ids, [{"account_id": self.rent.id, "tax_ids": self.vat5.ids}])

    def test_after_undo_the_coding_is_chosen_again(self):
        bills = self.left(invoice_of(supplier=STRANGER), invoice_of(("A", 5, 27), supplier=STRANGER))
        self.choose(self.goods)
        bills[0].with_user(self.clerk).action_ai_skills_undo()
        self.complete(bills[0], "needs_human")
        self.choose(self.power)
        self.assertEqual([bill.invoice_line_ids.account_id for bill in bills], [self.power, self.goods])

    def test_a_document_that_states_no_rate_gets_the_tax_that_gives_its_amount(self):
        invoice = invoice_of(("A", 1000, 5), supplier=STRANGER)
        self.read_as(replace(invoice, lines=[], taxes=[]), "needs_human")
        self.assertEqual(self.line_table().row_ids.tax_id, self.vat5)

    def test_text_from_a_document_stays_short(self):
        self.complete(self.draft(data=ubl(invoice_of(supplier=party("N" * 5000, "55667788-2-13"))), name="a.xml"))
        self.assertEqual(len(self.vendor_table().row_ids.name), 200)

    def test_a_choice_and_a_waiting_bill_from_version_1_are_kept(self):
        chosen, waiting = self.left(invoice_of(supplier=STRANGER), invoice_of(("Irodabérlet", 10, 5)))
        (chosen | waiting).ai_skills_review_ids.open_lines = False
        self.env.flush_all()
        self.env.cr.execute(
            """ALTER TABLE ai_bill_review ADD chosen_account_id int;
               UPDATE ai_bill_review SET chosen_account_id = %(account)s WHERE id = %(review)s;
               CREATE TABLE account_tax_ai_bill_review_rel AS
               SELECT %(review)s ai_bill_review_id, %(tax)s account_tax_id""",
            {"account": self.goods.id, "review": chosen.ai_skills_review_id.id, "tax": self.vat27.id},
        )
        spec = spec_from_file_location("upgrade", Path(__file__).parents[2] / "migrations/2.0.0/post-coding.py")
        spec.loader.exec_module(upgrade := module_from_spec(spec))
        upgrade.migrate(self.env.cr, "1.0.0")
        self.assertEqual(self.line_table().row_ids.vendor_id, self.vendor)
        self.assertRecordValues(chosen.invoice_line_ids, [{"account_id": self.goods.id, "tax_ids": self.vat27.ids}])
