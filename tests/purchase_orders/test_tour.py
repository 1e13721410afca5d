from odoo.exceptions import UserError
from odoo.tests import HttpCase, tagged

from .common import Orders, plugs, screws


@tagged("post_install", "-at_install")
class TestOrderPanel(Orders, HttpCase):
    browser_size = "1280x800"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.set_up_books()

    def test_a_person_relinks_a_line_and_posts(self):
        older = self.order((self.screw, 100, 1150))
        newer = self.order((self.screw, 70, 1150))
        self.order((self.plug, 50, 640))
        bill = self.billed(screws(40), plugs(50))
        self.assertEqual(older.order_line.qty_invoiced, 40)

        self.start_tour("/odoo/review-bills", "ai_skills_match_orders", login="clerk", timeout=200)

        self.assertEqual((bill.state, bill.amount_untaxed), ("posted", 78_000))
        self.assertEqual((older | newer).order_line.mapped("qty_invoiced"), [0, 40])

    def test_only_this_vendors_confirmed_lines_can_be_chosen(self):
        order = self.order((self.screw, 100, 1150))
        foreign = self.order((self.screw, 100, 1150), partner_id=self.new_vendor("Másik Kft.").id)
        bill, screen = self.billed(screws(140)), self.env["ai.bill.review.screen"].with_user(self.clerk)
        ((key,),) = [[row["key"]] for row in screen.get_bill(bill.id, {})["panels"]["orders"]["rows"]]
        for answers in ({key: foreign.order_line.id}, {key: "1"}, [1]):
            self.assertRaises(UserError, screen.get_bill, bill.id, {"panels": {"orders": answers}})
        answers = {"panels": {"orders": {key: 0}}}
        screen.settle(bill.id, answers, screen.get_bill(bill.id, answers)["seen"], "save")
        self.assert_clear(bill)
        self.assertEqual(order.order_line.qty_invoiced, 0)
