import base64
import io

from reportlab.pdfgen.canvas import Canvas

from odoo.exceptions import UserError

from ...lib.spreadsheets import as_xlsx
from ..vendor_bills.common import VENDOR_NAME, VENDOR_VAT
from .common import END, CloseCase, day, shown

OPEN_ITEMS = ["Invoice no.", "Date", "Amount", "Open amount"]


def statement_pdf(*rows):
    file = io.BytesIO()
    canvas = Canvas(file)
    head = [[VENDOR_NAME], [f"VAT number: {VENDOR_VAT}"], ["Statement of account"], ["As of", END], OPEN_ITEMS]
    for line, row in enumerate([*head, *rows]):
        for column, value in enumerate(row):
            canvas.drawString(50 + 120 * column, 780 - 20 * line, str(value))
    canvas.save()
    return file.getvalue()


class TestStatements(CloseCase):
    def upload(self, data, name="statement.pdf"):
        values = {"file": base64.b64encode(data), "file_name": name}
        return self.env["ai.supplier.statement"].with_user(self.clerk).create(values)

    def found(self, statement):
        self.env.invalidate_all()
        return [shown(statement, name) for name in ("we_lack", "they_lack", "differs")]

    def pay(self, bill, months=0):
        register = self.env["account.payment.register"].with_context(active_model=bill._name, active_ids=bill.ids)
        register.create({"payment_date": day(months, 20)})._create_payments()

    def test_open_items_are_compared_with_the_books_of_their_day(self):
        bills = {ref: self.bill(0, price, ref=ref) for ref, price in zip("ABCDE", range(100, 600, 100), strict=True)}
        for ref, bill in bills.items():
            bill.ref = f"{ref}-2026/1"
        self.pay(bills["A"], months=1)
        self.pay(bills["C"])
        self.pay(bills["E"])
        listed = {"A 2026-1": 127, "B-2026/1": 260, "C-2026/1": 381, "X-9": 1270}
        statement = self.upload(statement_pdf(*([ref, day(), total, total] for ref, total in listed.items())))
        self.assertEqual((statement.partner_id, statement.date), (self.vendor, END))
        differs = [("Amount differs", 254), ("Paid, but open there", 0)]
        self.assertEqual(
            self.found(statement), [[("Not in our books", 1270)], [("Not on the statement", 508)], differs]
        )
        self.assertEqual(self.rows("statements"), [("Differs", 2038)])
        self.bill(0, 1000, ref="X-9", post=False)
        self.assertEqual(self.found(statement)[::2], [[], [*differs, ("Not posted", 1270)]])

    def test_a_ledger_with_no_name_finds_its_vendor_and_our_payments(self):
        self.pay(self.bill(0, 1000, ref="L-1"))
        rows = [["Date", "Reference", "Type", "Debit", "Credit"], [day(), "L-1", "Invoice", 1270, None]]
        rows.append([day(0, 22), "", "Payment", None, 1270])
        statement = self.upload(as_xlsx(["As of", END], rows), "ledger.xlsx")
        self.assertEqual((statement.partner_id, statement.agrees), (self.vendor, True))
        self.pay(self.bill(0, 2000, ref="L-2"))
        self.assertEqual(
            self.found(statement)[1], [("Not on the statement", 2540), ("Payment not on the statement", -2540)]
        )

    def test_what_cannot_be_read_says_why(self):
        for data in (b"", b"Name;Town\nA;B", b"PK\x03\x04", bytes(range(256))):
            with self.assertRaisesRegex(UserError, "No list of invoices"):
                self.upload(data, "list.csv")
        with self.assertRaisesRegex(UserError, "statement.pdf"):
            self.upload(b"%PDF-1.4 broken")
        unclear = self.upload(b"Invoice,Date,Amount\nA-1,03/04/2026,5", "list.csv")
        self.assertIn("03/04/2026", unclear.summary)
        self.assertEqual(self.rows("statements"), [("Choose its vendor and date", 0)])

    def test_a_value_that_cannot_be_read_is_named(self):
        self.bill(0, 1000, ref="A-1")
        for value, row in (("7.7E+05", f"{day()};7.7E+05"), ("#VALUE!", f"{day()};#VALUE!"), ("46325", "46325;0")):
            statement = self.upload(f"Invoice;Date;Amount\nA-1;{day()};1270\nA-2;{row}".encode(), "list.csv")
            self.assertIn(f"A-2: {value}", statement.findings[0]["warning"])
            self.assertFalse(statement.agrees)
        self.assertTrue(self.upload(f"Invoice;Date;Amount\nA-1;{day()};1270\nA-2;{day()};-".encode(), "a.csv").agrees)

    def test_a_statement_among_bills_is_not_booked_and_can_be_compared(self):
        self.bill(0, 1000, ref="S-1")
        draft = self.draft(data=statement_pdf(["S-1", day(), 1270, 1270], ["Total", "", "", 1270]))
        self.assert_left(draft, "statement of account")
        self.assertEqual(self.rows("statements"), [("To compare", 0)])
        self.screen().action_compare(draft.id)
        self.assertEqual((draft.state, self.rows("statements")), ("cancel", [("Agrees", 1270)]))
        with self.assertRaisesRegex(UserError, "no longer"):
            self.screen().action_compare(draft.id)
