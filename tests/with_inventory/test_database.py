from odoo.tests import TransactionCase


class TestDatabase(TransactionCase):
    def test_has_inventory(self):
        self.assertIn("move_ids", self.env["purchase.order.line"]._fields)
