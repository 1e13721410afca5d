from odoo.tests import HttpCase, tagged

from .common import ISSUED, NavBooks, invoice_of


@tagged("post_install", "-at_install")
class TestNavTours(NavBooks, HttpCase):
    def test_an_administrator_turns_it_on_and_an_accountant_closes_the_month(self):
        self.set_up_books()
        self.start_nav()
        self.start_tour("/odoo/ai-nav-import", "ai_skills_nav_turn_on", login="administrator")
        self.env["ai.nav.import"].search([]).first_day = ISSUED
        for number in ("DEARER", "GONE", "PLAIN"):
            self.report(invoice_of(number=number))
        for number in ("DEARER", "UNKNOWN"):
            self.booked(("Irodabérlet", 110_000, self.rent, self.vat27), ref=number, day=ISSUED)
        self.fetch()
        self.bills(("ref", "=", "GONE")).button_cancel()
        close = self.env["ai.month.close"].with_user(self.clerk).create({"month": f"{ISSUED:%Y-%m}"})
        self.start_tour(f"/odoo/month-end-close/{close.id}", "ai_skills_nav_month_end", login="clerk")
