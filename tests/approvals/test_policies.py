from unittest.mock import patch

from odoo.exceptions import AccessError, UserError, ValidationError
from odoo.tests import tagged

from ... import compat
from ..common import new_user
from .common import ApprovalCase


@tagged("post_install", "-at_install")
class TestPolicies(ApprovalCase):
    def override(self, skill, **values):
        self.assistant.skill_line_ids = [(5,), (0, 0, {"skill_id": skill.id, **values})]

    def use(self, **run):
        return self.call_in_run("use_skill", {"code": "routine"}, assistant_id=self.assistant.id, **run)

    def test_what_a_policy_matches(self):
        self.writing.policy = "allow"
        other = self.env["ai.assistant"].create({"name": "Other"})
        pii, webhook = {"tags": ["touches_pii"]}, {"origin": "webhook", "supervisor_id": self.admin.id}
        for conditions, arguments, run, matches in [
            ({}, {}, {}, True),
            ({"active": False}, {}, {}, False),
            (pii, {}, {}, False),
            ({"tags": ["touches_pii", "executes_code"]}, pii, {}, True),
            ({"min_amount": 100}, {}, {}, False),
            ({"min_amount": 100}, {"amount": 99.99}, {}, False),
            ({"min_amount": 100}, {"amount": -100}, {}, True),
            ({"min_amount": 100}, {"tags": ["spends_money"]}, {}, True),
            ({"min_amount": 100, **pii}, {"amount": 500}, {}, False),
            ({"assistant_ids": other.ids}, {}, {"assistant_id": self.assistant.id}, False),
            ({"assistant_ids": other.ids}, {}, {"assistant_id": other.id}, True),
            ({"origin": "chat"}, {}, {}, True),
            ({"origin": "schedule"}, {}, webhook, False),
            ({"origin": "webhook"}, {}, webhook, True),
            ({"origin": "schedule"}, {}, {**webhook, "origin": "button"}, True),
        ]:
            with self.subTest(conditions=conditions, arguments=arguments, run=run):
                policy = self.policy(**conditions)
                reply = self.call_in_run("append", {"id": self.partner.id, **arguments}, **run)
                matched = self.env["ai.approval"].browse(reply["approval_id"]).policy_id
                policy.active = False
                self.assertEqual(matched == policy, matches)

    def test_a_broad_policy_leaves_reading_and_notes_alone(self):
        self.policy()
        self.assertEqual([self.call("list_skills")["status"], self.call("jot", content="a")["status"]], ["ok", "ok"])

    def test_a_request_says_which_policy_matched_and_why(self):
        self.policy(["touches_pii"], name="Low", priority=1, approver_id=self.colleague.id)
        self.policy(["touches_pii"], name="High", priority=20, min_amount=100)
        approval = self.held(tags=["touches_pii"], amount=250)
        self.assertEqual(approval.approver_ids, self.boss)
        self.assertRegex(approval.explanation, "“High”.*Touches personal data.*100.00")

    def test_the_order_of_approvers(self):
        skill = self.plan("draft", requires_approval=True)
        self.env.company.ai_skills_fallback_approver_id = self.admin
        self.policy(skill_ids=skill.ids)
        self.override(skill, approver_id=self.colleague.id)
        for approver in (self.colleague, self.boss, self.admin):
            self.assertEqual(self.request_of(self.use()).approver_ids, approver)
            approver.active = False
        reply = self.use()
        self.assertEqual((reply["status"], self.partner.ref), ("refused", False))
        self.assertIn("No active person", reply["message"])

    def test_a_group_decides_and_four_eyes_leaves_the_requester_out(self):
        group = self.env["res.groups"].create({"name": "Controllers"})
        (self.user | self.colleague).write({compat.USER_GROUPS: [(4, group.id)]})
        policy = self.policy(approver_id=False, approver_group_id=group.id)
        earlier = self.held()
        self.assertEqual(earlier.approver_ids, self.user | self.colleague)
        policy.forbid_own = True
        with self.assertRaises(AccessError):
            earlier.with_user(self.user).action_approve()
        approval = self.held()
        self.assertEqual(approval.approver_ids, self.colleague)
        approval.with_user(self.colleague).action_approve()
        self.assertEqual(self.partner.ref, "x")
        self.colleague.active = False
        self.assertIn("other than the requester", self.call("append", id=self.partner.id)["message"])

    def test_a_waiting_request_follows_its_group(self):
        group = self.env["res.groups"].create({"name": "Approvers"})
        self.boss.write({compat.USER_GROUPS: [(4, group.id)]})
        self.policy(approver_id=False, approver_group_id=group.id)
        approval = self.held()
        self.colleague.write({compat.USER_GROUPS: [(4, group.id)]})
        self.assertEqual(approval.activity_ids.mapped("user_id"), self.boss | self.colleague)
        group.write({"user_ids" if compat.ODOO_19 else "users": [(3, self.boss.id)]})
        self.assertEqual([todo.user_id for todo in approval.activity_ids], [self.colleague])
        with self.assertRaises(AccessError):
            approval.with_user(self.boss).action_reject()
        approval.with_user(self.colleague).action_approve()
        self.assertEqual(self.partner.ref, "x")

    def test_the_actor_of_an_unattended_run_never_approves(self):
        self.policy(approver_id=self.user.id)
        self.assertEqual(self.unattended("append", {"id": self.partner.id})["status"], "refused")

    def test_an_agents_user_never_approves(self):
        self.policy()
        approval = self.held()
        self.env["ai.assistant"].create({"name": "Agent", "user_id": self.boss.id, "supervisor_id": self.admin.id})
        with self.assertRaises(AccessError):
            approval.with_user(self.boss).action_approve()
        self.assertEqual(self.call("append", id=self.partner.id)["status"], "refused")

    def test_the_policy_of_the_records_company_applies(self):
        other = self.env["res.company"].create({"name": "Other"})
        self.user.company_ids |= other
        controller = new_user(self.env, "controller", company_id=other.id, company_ids=other.ids)
        self.env["ai.approval.policy"].create({"name": "Theirs", "company_id": other.id, "approver_id": controller.id})
        self.partner.company_id = self.env.company
        self.assertEqual(self.held().approver_ids, self.user)
        self.partner.company_id = other
        self.held().with_user(controller).action_approve()
        self.assertEqual(self.partner.ref, "x")

    def test_a_skill_is_asked_about_once_and_its_other_steps_on_their_own(self):
        self.policy(["writes_external"])
        self.plan("draft", "draft", "append", tag_ids=self.env.ref("ai_skills.tag_writes_external").ids)
        whole = self.request_of(self.use())
        whole.with_user(self.boss).action_approve()
        step = self.request_of(whole.with_user(self.user).get_reply())
        self.assertEqual((self.partner.ref, step.tool, step.approver_ids), ("dd", "append", self.user))
        step.with_user(self.user).action_approve()
        self.assertEqual(whole.with_user(self.user).get_reply()["result"]["output"]["ref"], "ddx")

    def test_editing_a_skill_makes_its_request_stale(self):
        skill = self.plan("draft", policy="ask")
        approval = self.request_of(self.use())
        skill.step_ids.copy({"name": "again"})
        skill.action_publish()
        approval.with_user(self.user).action_approve()
        self.assertEqual((approval.state, self.partner.ref), ("stale", False))

    def test_unpublished_edits_change_nothing_at_the_gate(self):
        for number, edit in enumerate(
            [{"skill_type": "instructions"}, {"input_ids": [(0, 0, {"name": "month", "required": True})]}]
        ):
            skill = self.plan("draft", code=f"routine_{number}", policy="ask")
            earlier = self.held("use_skill", code=skill.code)
            skill.write(edit)
            self.held("use_skill", code=skill.code)
            earlier.with_user(self.user).action_approve()
        self.assertEqual(self.partner.ref, "dd")

    def test_a_trial_is_gated_by_the_working_copy(self):
        skill = self.plan("draft", skill_type="instructions", policy="deny")
        skill.skill_type = "plan"
        self.assertIn("denied the skill", self.use(is_trial=True, skill_id=skill.id)["message"])
        self.assertIn("instructions", self.use()["result"])

    def test_a_policy_holds_a_plan_started_in_chat_but_not_the_button(self):
        self.plan("draft")
        self.assertEqual(self.use(own_request=True, origin="chat")["status"], "ok")
        self.policy()
        self.assertEqual(self.request_of(self.use(own_request=True, origin="chat")).approver_ids, self.boss)
        self.assertEqual(self.use(own_request=True, origin="button")["status"], "ok")

    def test_overrides_on_an_assistant(self):
        self.env.company.ai_skills_fallback_approver_id = self.boss
        skill = self.plan("draft")
        self.override(skill, approval_mode="always")
        self.assertEqual(self.request_of(self.use()).approver_ids, self.boss)
        self.assertEqual(self.use(own_request=True)["status"], "ok")
        skill.requires_approval = True
        self.override(skill, approval_mode="never")
        self.assertEqual(self.use()["status"], "ok")
        self.held("use_skill", code="routine")
        skill.policy = "deny"
        self.assertIn("denied the skill", self.use(own_request=True)["message"])

    def test_loading_instructions_never_asks(self):
        self.env.ref("ai_skills.capability_ask").policy = "ask"
        self.policy()
        required = [(0, 0, {"name": "month", "required": True})]
        self.plan("draft", requires_approval=True, input_ids=required)
        self.assertIn("input_schema", self.call("use_skill", code="routine", inputs={"month": None})["result"])
        self.env.company.ai_skills_fallback_approver_id = self.boss
        self.assertEqual(self.call("use_skill", code="routine", inputs={"month": "May", "x": 1})["status"], "error")
        card = self.held("use_skill", code="routine", inputs={"month": "May"}).with_user(self.boss).card
        self.assertEqual(card["changes"], [{"label": "Month", "before": "", "after": "May"}])

    def test_a_skill_needs_its_types_capability_which_starts_at_ask(self):
        with patch.object(type(self.env["ai.skill.type.plan"]), "_capability", "routines", create=True):
            self.plan("draft")
            self.assertIn("does not hold", self.call("use_skill", code="routine")["message"])
            holders = self.env.ref("ai_skills.group_ai_user").ids
            capability = self.env["ai.capability"].create(
                {"name": "Routines", "code": "routines", "group_ids": holders}
            )
            self.assertEqual(self.held("use_skill", code="routine").capability_id, capability)
            capability.policy = "deny"
            self.assertIn("“Routines”", self.call("use_skill", code="routine")["message"])

    def test_write_modes(self):
        self.writing.policy = "allow"
        calls = [("draft", {"id": self.partner.id}), ("add", {"name": "New"}), ("append", {"id": self.partner.id})]
        for mode, statuses in [
            ("confirm", ["waiting", "waiting", "waiting"]),
            ("hybrid", ["waiting", "ok", "waiting"]),
            ("auto", ["ok", "waiting", "waiting"]),
        ]:
            self.assertEqual([self.unattended(*call, mode)["status"] for call in calls], statuses, mode)
        self.assertIn("never runs unattended", self.unattended("browse_page", {}, "auto")["message"])
        self.held("browse_page")

    def test_an_administrator_approves_a_call_without_a_record_only_with_the_requesters_rights(self):
        invoicing = [(4, self.env.ref("account.group_account_invoice").id)]
        self.user.write({compat.USER_GROUPS: invoicing})
        self.policy(approver_id=self.admin.id)
        self.assertIn("lack of the right", self.call("send", request={"debts": "4711"})["message"])
        self.assertEqual(self.held().approver_ids, self.admin)
        self.admin.write({compat.USER_GROUPS: invoicing})
        self.assertEqual(self.held("send", request={"debts": "4711"}).approver_ids, self.admin)

    def test_a_task_whose_calls_would_find_no_approver_is_known_ahead(self):
        skill, nobody = self.plan("draft"), self.env["res.users"]

        def missing(supervisor, mode, skill=skill):
            run = {"assistant_id": self.assistant.id, "skill_id": skill.id, "user_id": self.user.id, "write_mode": mode}
            run.update(supervisor_id=supervisor.id, company_id=self.env.company.id, origin="schedule")
            return self.env["ai.approvers"].with_user(self.admin)._missing_for(run)

        self.assertIsNone(missing(nobody, "auto"))
        self.assertIsNone(missing(self.boss, "confirm"))
        self.assertIn("supervisor", missing(nobody, "confirm"))
        self.assertIn("supervisor", missing(nobody, "auto", skill.browse()))
        skill.requires_approval = True
        self.assertIn("fallback", missing(self.boss, "auto"))
        self.policy(skill_ids=skill.ids, approver_id=self.colleague.id)
        self.assertIsNone(missing(self.boss, "auto"))
        self.colleague.active = False
        self.assertIn("House rule", missing(self.boss, "auto"))

    def test_rules_are_for_administrators_and_stay_sound(self):
        skill = self.plan("draft")
        self.policy(skill_ids=skill.ids, assistant_ids=self.assistant.ids)
        for named in (skill, self.assistant):
            with self.assertRaisesRegex(UserError, "House rule"):
                named.unlink()
        with self.assertRaises(ValidationError):
            self.policy(approver_id=False)
        with self.assertRaises(ValidationError):
            self.env["ai.approval.rule"].create([{"tool": "append"}, {"tool": "append"}])
        for model, values in [
            ("ai.approval.policy", {"name": "Mine", "approver_id": self.user.id}),
            ("ai.approval.rule", {"tool": "append", "policy": "allow"}),
            ("ai.assistant.skill", {"assistant_id": self.assistant.id, "skill_id": skill.id, "approval_mode": "never"}),
            ("ai.approval.grant", {"user_id": self.user.id, "tool": "append"}),
        ]:
            with self.assertRaises(AccessError):
                self.env[model].with_user(self.user).create(values)
