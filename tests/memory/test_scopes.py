import base64
import runpy

from odoo import Command
from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged
from odoo.tools import file_path

from ..common import new_user
from .common import MemoryCase


@tagged("post_install", "-at_install")
class TestMemoryScopes(MemoryCase):
    def test_private_memories_are_private_on_every_path(self):
        shared = self.save("Quokka is a supplier", self.admin, scope="company")
        for scope in ("user", "agent", "run"):
            private = self.save(f"Quokka gossip for {scope}", scope=scope)
            self.assertEqual(self.found("gossip", scope=scope), [private.content])
            self.result("link", source_id=shared.id, target_id=private.id, relation="hides")
            for user in (self.bela, self.admin):
                theirs = private.with_user(user)
                self.assertEqual(self.found("quokka gossip", user), [shared.content])
                self.assertEqual(self.found("gossip", user, scope=scope), [])
                self.assertEqual(theirs.search([]).ids, shared.ids)
                self.assertEqual(theirs.search_graph("quokka"), shared.ids)
                self.assertEqual(len(theirs.get_graph()["nodes"]), 1)
                self.assertFalse(theirs.get_graph()["links"])
                self.assertEqual(theirs.sudo().display_name, "Memory")
                self.assertFalse(self.env["ai.memory.link"].with_user(user).search([]))
                for tool, arguments in (
                    ("forget", {"id": private.id}),
                    ("save", {"content": "Mine now", "replaces": private.id}),
                    ("link", {"source_id": shared.id, "target_id": private.id, "relation": "is"}),
                ):
                    self.assertIn("no memory", self.reply(tool, user, **arguments)["message"])
                for name in ("read", "unlink", "action_confirm", "action_undo", "action_request_promotion"):
                    with self.assertRaises(AccessError):
                        getattr(theirs, name)()
        self.assertEqual(len(self.memories().get_graph()["links"]), 3)

    def test_users_cannot_share_or_plant_memories(self):
        shared, own = self.save("We close on the 5th", self.admin, scope="system"), self.save("Mine")
        other = self.save("We audit in March", self.admin, scope="company")
        for values in ({"scope": "company"}, {"scope": "system"}, {"user_id": self.bela.id}, {"source": "call"}):
            with self.assertRaises(AccessError):
                self.memories().create({"content": "Planted", **values})
            with self.assertRaises(AccessError):
                own.write(values)
        defaults = {"default_user_id": self.bela.id, "default_scope": "system", "default_supervisor_id": self.bela.id}
        planted = self.memories().with_context(**defaults).create({"content": "Planted"})
        self.assertRecordValues(planted, [{"user_id": self.anna.id, "scope": "user", "supervisor_id": False}])
        for tool, arguments in (
            ("save", {"content": "Planted", "scope": "company"}),
            ("save", {"content": "Planted", "replaces": shared.id, "scope": "user"}),
            ("forget", {"id": shared.id}),
            ("link", {"source_id": shared.id, "target_id": other.id, "relation": "is"}),
        ):
            self.assertEqual(self.reply(tool, **arguments)["status"], "refused")

    def test_an_agent_memory_stays_with_its_assistant(self):
        other = self.env["ai.assistant"].create({"name": "Collector"}).with_user(self.anna)
        other.call_tool("memory_save", {"content": "Be firm with debtors", "scope": "agent"})
        self.assertEqual(self.found("debtors"), [])
        self.assertTrue(other.call_tool("memory_search", {"query": "debtors"})["result"])
        self.assertFalse(other.with_user(self.bela).call_tool("memory_search", {"query": "debtors"})["result"])

    def test_companies_are_kept_apart_and_erasing_covers_them_all(self):
        second = self.env["res.company"].create({"name": "Second"})
        for scope in ("company", "system", "user"):
            self.save(f"=Stock rule of the {scope}", self.admin, scope=scope)
        self.admin.write({"company_ids": [Command.set(second.ids)], "company_id": second.id})
        self.env.transaction.reset()
        stranger = new_user(self.env, "stranger", company_id=second.id, company_ids=[Command.set(second.ids)])
        for user in (stranger, self.admin.with_context(allowed_company_ids=second.ids)):
            there = self.env["ai.assistant"].with_user(user).with_context(allowed_company_ids=second.ids)
            rows = there.call_tool("memory_search", {"query": "stock"})["result"]
            self.assertEqual([row["scope"] for row in rows], ["system"])
            self.assertEqual(there.env["ai.memory"].search([]).mapped("scope"), ["system"])
        with self.assertRaises(AccessError):
            there.env["ai.memory"].create({"content": "Planted", "scope": "company", "company_id": self.env.company.id})
        wizard = there.env["ai.memory.own"].create({})
        lines = base64.b64decode(wizard.file).decode().splitlines()
        self.assertEqual((len(lines), lines[1].split(",")[1]), (2, "'=Stock rule of the user"))
        wizard.action_erase()
        self.assertEqual(self.env["ai.memory"].search([]).mapped("scope"), ["system", "company"])

    def test_the_upgrade_withdraws_a_request_whose_memory_was_edited(self):
        edited, unchanged = memories = self.save("Freight goes to 5210") | self.save("Rent goes to 5220")
        memories.action_request_promotion()
        self.env.flush_all()
        self.env.cr.execute("UPDATE ai_memory SET content = 'Freight' WHERE id = %s", edited.ids)
        runpy.run_path(file_path("ai_skills/migrations/2.0.0/post-memory.py"))["migrate"](self.env.cr, "1.0.0")
        self.assertEqual(self.env["ai.memory.promotion"].search([]).memory_id, unchanged)

    def test_deciding_on_a_request_that_was_withdrawn_meanwhile_says_so(self):
        memory = self.save("Freight goes to 5210")
        memory.action_request_promotion()
        request = memory.promotion_ids.with_user(self.admin)
        memory.content = "Freight goes to 5220"
        with self.assertRaisesRegex(UserError, "withdrawn"):
            request.action_approve()

    def test_promotion_shares_the_exact_text_that_was_approved(self):
        memory = self.save("Freight goes to 5210")
        memory.action_request_promotion()
        request = memory.promotion_ids
        with self.assertRaises(AccessError):
            request.action_approve()
        with self.assertRaises(AccessError):
            request.content = "Other"
        self.assertFalse(request.with_user(self.bela).search([]))
        self.assertEqual(self.found("freight", self.bela), [])
        request.with_user(self.admin).action_approve()
        self.assertEqual(self.found("freight", self.bela), ["Freight goes to 5210"])
        self.assertTrue(request.shared_id.review_date)
        with self.assertRaises(UserError):
            request.with_user(self.admin).action_reject()
