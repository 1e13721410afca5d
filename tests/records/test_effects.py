"""What a change causes: Closed Data refuses it, and a card shows it."""

from unittest.mock import Mock, patch

from odoo import Command
from odoo.tests import TransactionCase, tagged

from ...lib.toolspec import tool
from ...models.core.records.effects import Watcher
from ..common import ACCOUNTANT, call_tool, extra_tools, new_user


@tool("write", draft_only=True)
def _move_contact(self, contact_id: int) -> None:
    """Like another addon's tool, which knows nothing of Closed Data."""
    self.env["res.partner"].browse(contact_id).city = "Pécs"


@tagged("post_install", "-at_install")
class TestEffects(TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        env = cls.env
        env["ai.capability"].search([]).policy = "allow"
        cls.user = new_user(env, "clerk", f"{ACCOUNTANT},account.group_account_manager,base.group_system")
        cls.firm = env["res.partner"].create({"name": "Quince Works", "is_company": True, "street": "Old Road"})
        cls.person = env["res.partner"].create({"name": "Desk", "parent_id": cls.firm.id})
        cls.position = env["account.fiscal.position"].create({"name": "Abroad"})
        values = {
            "property_account_position_id": cls.position.id,
            "bank_ids": [Command.create({"acc_number": "99", "allow_out_payment": True})],
        }
        cls.other = env["res.partner"].create({"name": "Medlar Ltd", **values})
        values = {"move_type": "in_invoice", "partner_id": cls.firm.id, "invoice_date": "2026-03-02"}
        cls.bill = env["account.move"].create({**values, "invoice_line_ids": [Command.create({"price_unit": 5})]})
        model = env["ir.model"]._get_id("account.move")
        env["ai.listed.action"].create({"name": "Confirm", "model_id": model, "method": "action_post"})

    def close(self, model, *names):
        fields = [self.env["ir.model.fields"]._get(model, name).id for name in names]
        values = {"model_id": self.env["ir.model"]._get_id(model), "field_ids": fields, "closed_for": "write"}
        return self.env["ai.closure"].create(values)

    def call(self, tool, **arguments):
        reply = call_tool(self.env, self.user, tool, **arguments)
        if reply["status"] != "waiting":
            return reply["status"]
        request = self.env["ai.approval"].browse(reply["approval_id"])
        request.with_user(self.user).action_approve()
        return request.state

    def update(self, record, **values):
        return self.call("update_record", model=record._name, id=record.id, values=values)

    def card(self, record, **values):
        self.env.ref("ai_skills.capability_write").policy = "ask"
        reply = call_tool(self.env, self.user, "update_record", model=record._name, id=record.id, values=values)
        card = self.env["ai.approval"].with_user(self.user).browse(reply["approval_id"]).card
        return {change["label"]: (change["before"], change["after"]) for change in card["changes"]}

    def test_a_closed_due_date_does_not_move_with_the_payment_terms(self):
        self.close("account.move", "invoice_date_due")
        terms, due = self.env.ref("account.account_payment_term_30days"), self.bill.invoice_date_due
        self.assertEqual(self.update(self.bill, invoice_payment_term_id=terms.id), "refused")
        self.assertRecordValues(self.bill, [{"invoice_date_due": due, "invoice_payment_term_id": False}])
        self.assertEqual(self.update(self.bill, ref="Open"), "ok")

    def test_any_tool_and_any_step_of_a_plan_is_rolled_back(self):
        self.close("res.partner", "city")
        step = {"name": "move", "tool": "move_contact", "arguments": f'{{"contact_id": {self.other.id}}}'}
        with extra_tools(self.env, _move_contact):
            values = {"name": "Move", "code": "move", "skill_type": "plan", "state": "published"}
            self.env["ai.skill"].create({**values, "step_ids": [Command.create(step)]})
            reply = call_tool(self.env, self.user, "move_contact", contact_id=self.other.id)
            self.assertEqual((reply["status"], "Contact > City" in reply["message"]), ("refused", True))
            self.assertEqual(self.call("use_skill", code="move"), "refused")
        self.assertFalse(self.other.city)

    def test_a_button_is_rolled_back(self):
        self.close("account.move", "name")
        self.call("call_action", model="account.move", id=self.bill.id, method="action_post")
        self.assertEqual(self.bill.state, "draft")

    def test_closed_links_stay_from_either_side_and_through_a_deletion(self):
        tag = self.env["res.partner.category"].create({"name": "Key", "partner_ids": self.firm.ids})
        self.close("res.partner", "category_id")
        self.assertEqual(self.update(tag, partner_ids=self.other.ids), "refused")
        self.call("delete_record", model=tag._name, id=tag.id)
        self.assertEqual(self.firm.category_id, tag.exists())
        self.assertTrue(tag.exists())

    def test_closed_taxes_do_not_follow_the_product(self):
        tax = self.env["account.tax"].create({"name": "Ten", "amount": 10, "type_tax_use": "purchase"})
        product = self.env["product.product"].create({"name": "Gravel", "supplier_taxes_id": tax.ids})
        self.close("account.move.line", "tax_ids")
        self.assertEqual(self.update(self.bill.invoice_line_ids, product_id=product.id), "refused")

    def test_a_new_record_may_have_only_the_default_of_a_closed_field(self):
        self.close("product.template", "list_price", "supplier_taxes_id")
        for values, status in (({}, "ok"), ({"lst_price": 9}, "refused")):
            self.assertEqual(
                self.call("create_record", model="product.product", values={"name": "A", **values}), status
            )

    def test_closing_entries_and_messages_stops_no_other_work(self):
        self.close("account.move")
        self.close("mail.message")
        self.assertEqual(self.update(self.firm, name="Renamed", email="office@example.com"), "ok")

    def test_nothing_is_watched_while_nothing_is_closed(self):
        with patch.object(Watcher, "note") as note:
            self.assertEqual(self.update(self.firm, city="Eger"), "ok")
        note.assert_not_called()

    def test_a_card_shows_that_a_contacts_street_is_its_companys(self):
        card = self.card(self.firm, street="New Road")
        self.assertEqual(card["Quince Works, Desk: Street"], ("Old Road", "New Road"))
        self.assertEqual((self.firm | self.person).mapped("street"), ["Old Road"] * 2)
        card = self.card(self.person, street="New Road")
        self.update(self.person, street="New Road")
        # Odoo 18 passes an address only downwards.
        self.assertEqual("Quince Works: Street" in card, self.firm.street == "New Road")

    def test_a_card_shows_the_bank_and_fiscal_position_that_a_vendor_brings_and_stays_valid(self):
        card = self.card(self.bill, partner_id=self.other.id)
        self.assertEqual(card["Fiscal Position"], ("", "Abroad"))
        self.assertIn("99", card["Recipient Bank"][1])
        self.assertEqual(self.update(self.bill, partner_id=self.other.id), "approved")
        self.assertEqual(self.bill.fiscal_position_id, self.position)

    def test_a_card_sets_off_nothing(self):
        later, action = (
            Mock(),
            self.env["ir.actions.server"].create(
                {
                    "name": "Fails",
                    "model_id": self.env["ir.model"]._get_id("res.partner"),
                    "state": "code",
                    "code": "1 / 0",
                }
            ),
        )
        write = type(self.firm).write

        def with_automation(records, values):
            records.env.cr.postcommit.add(later)
            action.run()
            return write(records, values)

        with patch.object(type(self.firm), "write", with_automation):
            self.card(self.other, city="Eger")
        self.env.cr.postcommit.run()
        later.assert_not_called()

    def test_a_card_sends_no_tax_number_to_vies(self):
        if "vies_valid" not in self.other._fields:
            self.skipTest("VAT Number Validation is not installed")
        self.env.company.vat_check_vies = True
        with patch("odoo.addons.base_vat.models.res_partner.check_vies", return_value={"valid": True}) as vies:
            self.card(self.other, vat="BE0477472701")
            vies.assert_not_called()
            self.assertEqual(self.update(self.other, vat="BE0477472701"), "approved")
        self.assertEqual((vies.call_count, self.other.vies_valid), (1, True))

    def test_confirming_a_bill_shows_who_is_paid_when_and_where(self):
        self.bill.partner_id = self.other
        toolbox = self.env["ai.toolbox"].with_user(self.user)
        preview = toolbox._call_action_preview("account.move", self.bill.id, "action_post")
        self.assertRegex(" ".join(change.after for change in preview.changes), "Medlar Ltd 03/02/2026 .*99")

    def test_a_button_that_opens_a_dialog_fails(self):
        self.bill.action_post()
        self.env["ai.listed.action"].search([("is_allowed", "=", True)]).method = "action_register_payment"
        state = self.call("call_action", model="account.move", id=self.bill.id, method="action_register_payment")
        self.assertIn(state, ("error", "failed"))
