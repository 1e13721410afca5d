"""Closes each field of some standard models in turn, and looks for its value in every other field."""

from datetime import date, timedelta
from itertools import count

from odoo import Command
from odoo.tests import TransactionCase, tagged

from ...models.core.records.access_scope import AccessScope
from ...models.core.records.changes import is_settable
from ..common import ACCOUNTANT, call_tool, new_user

PLANTABLE = ("char", "text", "html", "float", "monetary", "date")
# Odoo checks their form, or a bill's totals follow from them.
NOT_PLANTED = (
    "vat",
    "barcode",
    "peppol_endpoint",
    "quantity",
    "discount",
    "deductible_amount",
    "invoice_currency_rate",
)
serial = count(1)


def planted(field):
    number = next(serial)
    if field.type == "date":
        return date(2026, 1, 1) + timedelta(number % 300)
    return 70_001 + number * 13 if field.type in ("float", "monetary") else f"q{number:04}zq"


def mark_of(value):
    """What gives a planted value away, or None for any other value."""
    if isinstance(value, float):
        return f"#{abs(value):.2f}#" if abs(value) > 70_000 else None
    if isinstance(value, date):
        return str(value)
    return value[value.index("zq") - 5 :][:7] if isinstance(value, str) and "zq" in value else None


@tagged("post_install", "-at_install")
class TestSideDoors(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.env["ai.capability"].search([]).policy = "allow"
        cls.user = new_user(cls.env, "clerk", f"{ACCOUNTANT},account.group_account_manager,base.group_system")
        env = cls.env(user=cls.user)
        cls.vendor = env["res.partner"].create({"name": "Vendor", "is_company": True})
        cls.variant = cls.env["product.product"].create({"name": "Gravel"}).with_env(env)
        tax = cls.env["account.tax"].create({"name": "Ten", "amount": 10, "type_tax_use": "purchase"})
        line = Command.create({"product_id": cls.variant.id, "quantity": 3, "tax_ids": tax.ids})
        values = {"move_type": "in_invoice", "partner_id": cls.vendor.id, "invoice_line_ids": [line]}
        cls.bill = env["account.move"].create(values)
        cls.subjects = [cls.vendor, cls.variant.product_tmpl_id, cls.variant, cls.bill, cls.bill.invoice_line_ids]
        for record in cls.subjects:
            for field in cls.typed_fields(record):
                record.sudo()[field.name] = planted(field)

    @classmethod
    def typed_fields(cls, record):
        scope = AccessScope(record.env, "write")
        derived = (
            ("debit", "credit", "balance", "amount_currency", "date_maturity", "name")
            if record._name == "account.move.line"
            else ()
        )
        return [
            field
            for field in record._fields.values()
            if field.type in PLANTABLE and is_settable(field) and scope.has_field(field)
            if field.name not in (*NOT_PLANTED, *derived)
        ]

    def close(self, record, name, closed_for):
        field = self.env["ir.model.fields"]._get(record._name, name)
        return self.env["ai.closure"].create(
            {"model_id": field.model_id.id, "field_ids": field.ids, "closed_for": closed_for}
        )

    def values_of(self, records):
        """By model and field, of all that the AI may read while nothing is closed."""
        scope = AccessScope(self.vendor.env, "read")
        self.env.invalidate_all()
        return {
            field: some.mapped(field.name)
            for some in records
            for field in some._fields.values()
            if field.type in PLANTABLE and scope.has_field(field)
        }

    def found_by_search(self, mark):
        """The fields that hold no value of their own, and find a record by this text."""
        for record in self.subjects:
            for field in record._fields.values():
                is_search = field.search and not field.store and not field.related and field.type == "char"
                if is_search and record.sudo().search_count([(field.name, "ilike", mark), ("id", "=", record.id)]):
                    yield field

    def test_a_closed_value_is_read_and_found_through_no_other_field(self):
        world = self.values_of([*self.subjects[:-1], self.bill.line_ids])
        scope, leaks, tried = AccessScope(self.vendor.env, "read"), [], 0
        for field, values in self.values_of(self.subjects).items():
            # Closing a label, such as the formatted address, does not close each field that it is made of.
            is_label = field.compute and field.readonly and field.type not in ("float", "monetary")
            if is_label or not (mark := mark_of(values[0])):
                continue
            doors = [
                other
                for other, held in world.items()
                if any(mark in (mark_of(one) or "") or mark in str(one) for one in held)
            ]
            doors += self.found_by_search(mark) if mark.endswith("zq") else []
            closure, tried = self.close(self.env[field.model_name], field.name, "read"), tried + 1
            for door in doors:
                is_open = (
                    not scope.hides_names_of(door.model_name) if door.name == "display_name" else scope.has_field(door)
                )
                if is_open:
                    leaks.append(f"{field} through {door}")
            closure.unlink()
        self.assertGreater(tried, 50)
        self.assertFalse(leaks, "\n".join(leaks))

    def test_a_closed_value_is_changed_through_no_other_field(self):
        before, changed, tried = self.values_of(self.subjects), [], 0
        for record in self.subjects:
            for door in self.typed_fields(record):
                value = planted(door)
                arguments = {
                    "model": record._name,
                    "id": record.id,
                    "values": {door.name: str(value) if door.type == "date" else value},
                }
                with self.env.cr.savepoint() as savepoint:
                    call_tool(self.env, self.user, "update_record", **arguments)
                    after = self.values_of(self.subjects)
                    savepoint.rollback()
                moved = [field for field in before if before[field] != after[field] and field != door]
                for field in filter(lambda field: field.store or field.inverse, moved):
                    closure, tried = self.close(self.env[field.model_name], field.name, "write"), tried + 1
                    if call_tool(self.env, self.user, "update_record", **arguments)["status"] != "refused":
                        changed.append(f"{field} through {door}")
                    closure.unlink()
        self.assertGreater(tried, 20)
        self.assertEqual(changed, [])
        self.assertEqual(self.values_of(self.subjects), before)
