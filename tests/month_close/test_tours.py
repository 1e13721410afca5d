from odoo.tests import HttpCase, tagged

from .common import END, CloseBooks, day, period
from .test_statements import statement_pdf


class CloseTour(CloseBooks):
    def close_the_month(self, receive):
        self.set_up_books()
        self.regular()
        self.bill(0, 2_400_000, period(1, 12), ref="YEAR-1")
        receive(self.order())
        self.complete(self.draft(data=statement_pdf(["YEAR-1", day(), 3_048_000, 3_048_000], ["X-9", day(), 5, 5])))
        self.start_tour("/odoo/month-end-close", "ai_skills_month_close", login="clerk")
        self.assertEqual(self.moved(self.accrued)[END], -106_000)
        self.assertEqual({(one.state, one.auto_post) for one in self.entries()}, {("draft", "no")})


@tagged("post_install", "-at_install")
class TestCloseTour(CloseTour, HttpCase):
    def test_an_accountant_closes_the_month(self):
        self.close_the_month(lambda order: order.order_line.write({"qty_received": 6}))
