from odoo.tests import Form, HttpCase, tagged

from ...benchmarks.invoices.simple import simple_pdf
from ...demo.books import CARRIER, US
from ..common import new_user


@tagged("post_install", "-at_install")
class TestStart(HttpCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.company = cls.env["res.company"].create({"name": "Brand New"})
        groups = "base.group_system,base.group_partner_manager,ai_skills.group_ai_admin,account.group_account_manager"
        cls.admin = new_user(cls.env, "founder", groups, company_id=cls.company.id, company_ids=cls.company.ids)
        cls.own = cls.env(user=cls.admin, context={"allowed_company_ids": cls.company.ids})

    def set_up_company(self):
        with Form(self.own["ai.start.company"]) as form:
            form.name, form.vat, form.country_id = US.name, US.tax_numbers[0], self.env.ref("base.hu")
        form.record.action_save()

    def test_from_a_new_company_to_its_first_filled_bill(self):
        landing = self.env.ref("ai_skills.todo_start").action_launch()["url"]
        self.browser_js(
            landing,
            "console.log('test successful')",
            "!!document.querySelector('.o_ai_skills_start a.btn')",
            login="founder",
        )
        self.set_up_company()
        self.assertEqual((self.company.chart_template, self.company.currency_id.name), ("hu", "HUF"))

        file = self.own["ir.attachment"].create({"name": "a.pdf", "raw": simple_pdf(CARRIER.invoice(1, 3), "hu")})
        then = self.own["ai.start"].create_document_from_attachment(file.ids)["params"]["next"]
        waiting = self.own.ref(then).run()
        row = self.own[waiting["res_model"]].search(waiting["domain"])
        self.own["ai.bill.new.vendors"].browse(row.action_add_vendors()["res_id"]).action_add()
        lines = self.own["ai.bill.open.lines"].browse(row.action_code_lines()["res_id"])
        lines.row_ids.account_id = self.own["account.account"].search([("account_type", "=", "expense")], limit=1)
        lines.action_fill()
        page = self.own["ai.start"].create({})
        self.assertTrue(page.is_company_ready and page.has_filled_bill)

    def test_a_chart_is_never_loaded_over_an_entry(self):
        self.own["account.chart.template"].try_loading("generic_coa", self.company)
        draft = self.own["account.move"].create({"move_type": "in_invoice"})
        self.set_up_company()
        self.assertEqual((draft.exists(), self.company.chart_template), (draft, "generic_coa"))
