from psycopg2.errors import SerializationFailure

from odoo import SUPERUSER_ID, api
from odoo.modules.registry import Registry
from odoo.tests import BaseCase, get_db_name

from ...models.features.month_close.close import Close
from .common import END


class TestTwoTabs(BaseCase):
    def test_a_press_that_began_before_another_ended_is_repeated(self):
        registry = Registry(get_db_name())
        with registry.cursor() as first, registry.cursor() as second:
            early, late = (api.Environment(cursor, SUPERUSER_ID, {}) for cursor in (first, second))
            self.assertEqual(Close(late, END).to_draft(), [])
            Close(early, END, to_write=True)
            first.commit()
            with self.assertRaises(SerializationFailure):
                late["ai.month.close"].new({"month": f"{END:%Y-%m}"}).action_draft()
            second.rollback()
            first.execute("DELETE FROM ai_bill_claim")
