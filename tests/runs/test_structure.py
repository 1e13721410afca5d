"""The gate is closed: its checks have one order, and features reach it only through hooks."""

from odoo.tests import TransactionCase, tagged

from ... import compat
from ...lib.hooks import hooked
from ...models.core.runs import ai_gate


@tagged("post_install", "-at_install")
class TestStructure(TransactionCase):
    def test_the_checks_keep_their_order(self):
        self.assertEqual(
            (*ai_gate.TOOL_CHECKS, *ai_gate.CALL_CHECKS),
            (
                "_check_agent",
                "_check_user",
                "_check_tool_capability",
                "_check_tool_guards",
                "_check_call_guards",
                "_check_earlier_request",
                "_check_skill_capability",
                "_check_rules",
            ),
        )

    def test_nothing_inherits_the_gate_or_the_rules(self):
        for name in ("ai.gate", "ai.rules", "ai.approvers"):
            definitions = [model for model in compat.model_definitions("ai_skills") if model._name == name]
            self.assertEqual(len(definitions), 1, name)

    def test_a_run_ends_in_one_method(self):
        self.assertEqual(sum("_end" in vars(owner) for owner in type(self.env["ai.run"]).__mro__), 1)

    def test_every_marked_method_belongs_to_a_hook_that_is_called(self):
        known = {
            "ai.guard": ("check_tool", "check_call", "must_ask", "around_tool", "offer_tools"),
            "ai.run": ("ended",),
        }
        for model, names in known.items():
            members = (member for owner in type(self.env[model]).__mro__ for member in vars(owner).values())
            marks = {getattr(member, "ai_hook", None) for member in members if callable(member)}
            self.assertLessEqual(marks - {None}, set(names))
            self.assertTrue(all(hooked(self.env[model], name) for name in names))
