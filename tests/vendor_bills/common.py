"""Books with a Hungarian company, its people, and a vendor with history."""

from datetime import date
from itertools import count

from odoo import Command
from odoo.tests import TransactionCase

from ... import compat
from ...benchmarks.invoices.simple import make_invoice, make_line, simple_pdf
from ...lib.invoice.values import Party
from ..common import ACCOUNTANT, new_user

OUR_NAME, OUR_VAT = "Folyami Iroda Kft.", "24681353-2-42"
VENDOR_NAME, VENDOR_VAT = "Bérház Üzemeltető Kft.", "13579135-2-41"
IBAN, OTHER_IBAN = "HU42117730161111101800000000", "HU93116000060000000012345676"
_numbers = count(1000)


def party(name=VENDOR_NAME, vat=VENDOR_VAT):
    return Party(name, [vat] if vat else [], "Fő utca 12.", "1011", "Budapest")


def invoice_of(*lines, **fields):
    """Each line is a `Line`, or a description, a price and a rate."""
    lines = [make_line(line[0], 1, *line[1:]) if isinstance(line, tuple) else line for line in lines]
    defaults = {"number": f"BH-2026/{next(_numbers)}", "currency": "HUF", "supplier": party()}
    defaults["buyer"] = party(OUR_NAME, OUR_VAT)
    return make_invoice(lines or [make_line("Irodabérlet", 1, 100_000, 27)], **{**defaults, **fields})


class Books:
    @classmethod
    def set_up_books(cls):
        env = cls.env = cls.env(context={"no_vat_validation": True})
        cls.company = env["res.company"].create({"name": OUR_NAME, "currency_id": env.ref("base.HUF").id})
        env.user.company_ids |= cls.company
        env = cls.env = env(context={**env.context, "allowed_company_ids": cls.company.ids})
        env["account.chart.template"].try_loading("hu", company=cls.company, install_demo=False)
        cls.company.partner_id.vat = OUR_VAT
        env.ref("base.EUR").active = True
        here = {"company_id": cls.company.id, "company_ids": [Command.set(cls.company.ids)]}
        cls.clerk = new_user(env, "clerk", ACCOUNTANT, **here)
        cls.agent = new_user(env, "agent", "ai_skills.group_bill_agent", **here)
        names = {"Rent": "599001", "Power": "599002", "Sundries": "599003"}
        values = [{"name": name, "code": code, "account_type": "expense"} for name, code in names.items()]
        cls.rent, cls.power, cls.goods = env["account.account"].create(values)
        cls.vat27, cls.vat5, cls.vat0 = (cls.new_tax(f"Own {rate}%", rate) for rate in (27, 5, 0))
        cls.vendor = cls.new_vendor(VENDOR_NAME, VENDOR_VAT)
        cls.earlier = cls.booked(("Irodabérlet január", 90_000, cls.rent, cls.vat27), ref="BH-2026/1")

    @classmethod
    def new_tax(cls, name, rate, **values):
        return cls.env["account.tax"].create({"name": name, "amount": rate, "type_tax_use": "purchase", **values})

    @classmethod
    def new_vendor(cls, name, vat=False, **values):
        return cls.env["res.partner"].create({"name": name, "vat": vat, "is_company": True, **values})

    @classmethod
    def booked(cls, *lines, vendor=None, day=date(2026, 1, 10), post=True, **values):
        """Each line is a label, a price, an account, taxes and perhaps more values."""
        commands = [
            Command.create(
                {"name": name, "price_unit": price, "account_id": account.id, "tax_ids": [Command.set(taxes.ids)]}
                | (more[0] if more else {})
            )
            for name, price, account, taxes, *more in lines
        ]
        defaults = {"move_type": "in_invoice", "partner_id": (vendor or cls.vendor).id, "invoice_date": day}
        bill = cls.env["account.move"].create({**defaults, "invoice_line_ids": commands, **values})
        if post:
            bill.action_post()
        return bill

    @classmethod
    def nav_bill(cls, invoice, account=None, **values):
        values = {"ref": invoice.number, "l10n_hu_edi_transaction_code": "NAV1", **values}
        lines = [(line.description, float(line.amount), account or cls.rent, cls.vat27) for line in invoice.lines]
        return cls.booked(*lines, day=invoice.issue_date, **values)

    @classmethod
    def draft(cls, invoice=None, data=None, name="invoice.pdf", language="hu", seed=0, **values):
        bill = cls.env["account.move"].create({"move_type": "in_invoice", **values})
        if invoice or data:
            file = {"name": name, "raw": data or simple_pdf(invoice, language, seed)}
            cls.env["ir.attachment"].create({**file, "res_model": bill._name, "res_id": bill.id})
        return bill

    def complete(self, bill, expected=None, user=None):
        """As the agent, with nothing in the cache that it may not read itself."""
        self.env.cr.flush()
        self.env.invalidate_all()
        (result,) = bill.with_user(user or self.agent).ai_complete_bills()
        if expected:
            self.assertEqual(result["outcome"], expected, result["reason"])
        return result

    def filled(self, *lines, **fields):
        bill = self.draft(invoice_of(*lines, **fields))
        self.complete(bill, "filled")
        return bill

    def assert_left(self, bill, words, outcome="needs_human"):
        self.assertIn(words, self.complete(bill, outcome)["reason"])
        self.assertFalse(bill.invoice_line_ids)

    def post_from_list(self, bills):
        """As the clerk does with Actions > Confirm Entries. Gives the action that follows."""
        bills = bills.with_user(self.clerk)
        if compat.ODOO_19:
            return bills.action_validate_moves_with_confirmation()
        selection = {"active_model": bills._name, "active_ids": bills.ids}
        return bills.env["validate.account.move"].with_context(**selection).create({}).validate_move()

    def with_status(self, status):
        return self.env["account.move"].with_user(self.clerk).search([("ai_skills_status", "=", status)])

    def grant(self, user, group):
        user[compat.USER_GROUPS] |= self.env.ref(group)


class BillCase(Books, TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.set_up_books()
