import hashlib
import json
from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any, NoReturn

from odoo import SUPERUSER_ID, Command, api, fields, models

from .... import compat
from ...runs.preview import Preview
from ..runs.calls import ApprovalRequired, Call, Refusal, Reply
from .ai_approvers import Route, Subject
from .ai_rules import Ruling
from .res_config_settings import DEFAULT_EXPIRY_DAYS

# The rest of a large group finds the request in the inbox.
MAX_TODOS = 20


class AiApproval(models.Model):
    """The request to approve one call. Only code writes it, with the superuser's rights."""

    _name = "ai.approval"
    _inherit = ["mail.thread", "mail.activity.mixin"]
    _description = "AI Approval"
    _order = "id desc"
    _mail_post_access = "read"

    name = fields.Char("Action", required=True, help="The tool or skill. It holds no data of the call.")
    state = fields.Selection(
        [
            ("pending", "Waiting"),
            ("approved", "Approved"),
            ("rejected", "Rejected"),
            ("expired", "Expired"),
            ("stale", "Out of date"),
            ("failed", "Not carried out"),
            ("cancelled", "Cancelled"),
        ],
        "Status",
        required=True,
        default="pending",
        index=True,
    )
    run_id = fields.Many2one("ai.run", required=True, ondelete="cascade")
    key = fields.Char(required=True)
    user_id = fields.Many2one("res.users", "Requested By", required=True, index=True, ondelete="cascade")
    supervisor_id = fields.Many2one("res.users")
    origin = fields.Selection(related="run_id.origin")
    company_id = fields.Many2one("res.company", required=True, ondelete="cascade")
    assistant_id = fields.Many2one("ai.assistant")
    tool = fields.Char(required=True)
    capability_id = fields.Many2one("ai.capability")
    skill_id = fields.Many2one("ai.skill")
    skill_digest = fields.Char(help="Of the content that the call executes, if it executes a skill.")

    policy_id = fields.Many2one("ai.approval.policy")
    explanation = fields.Text("Why It Asks")
    approver_ids = fields.Many2many("res.users", string="Approvers", context={"active_test": False})
    may_remember = fields.Boolean()
    expiry_date = fields.Datetime("Expires On")
    decider_id = fields.Many2one("res.users", "Decided By")
    decision_date = fields.Datetime("Decided On")
    is_under_way = fields.Boolean(help="The gate has let the call through.")
    is_left_to_worker = fields.Boolean(help="Its approver was not shown how it ended.")
    is_finished = fields.Boolean()
    follows_policy = fields.Boolean(help="Its policy names the approvers, and no assistant has named another.")

    # Clients get these only through `card`, and the first two are kept only while the call may yet run.
    arguments = fields.Text(groups=fields.NO_ACCESS)
    preview_digest = fields.Char(groups=fields.NO_ACCESS)
    shown = fields.Json(groups=fields.NO_ACCESS)
    effect = fields.Json(groups=fields.NO_ACCESS)
    reason = fields.Text(groups=fields.NO_ACCESS)
    outcome = fields.Text(groups=fields.NO_ACCESS)

    _key_unique = compat.Constraint("UNIQUE (run_id, key)", "A step has one request.")

    def _as_system(self) -> models.Model:
        """These records as the superuser, without the caller's context.

        That context could hold defaults, and the caller could lack the email address that a To-Do needs.
        """
        context = {"lang": self.env.lang, "tracking_disable": True}
        return self.with_env(self.env(user=SUPERUSER_ID, context=context))

    @api.model
    def _of(self, call: Call) -> models.Model:
        found = self._as_system().search([("run_id", "=", call.run.id), ("key", "=", call.key)])
        return found.with_env(self.sudo().env)

    @api.model
    def _label_for(self, call: Call) -> str:
        if call.findings.skill:
            return call.nearest_skill._live().name
        return self.env["ai.toolbox"]._label_of(call.tool.name)

    # Requesting. The environment's user is the acting one.

    @api.model
    def _request(self, call: Call, ruling: Ruling) -> None:
        """Store a request and raise `ApprovalRequired`. Raises `Refusal` if nobody can approve it."""
        previewer = self.env["ai.previewer"]
        preview = previewer._card_of(call)
        route = self._route_or_refuse(call, ruling, preview)
        days = int(self.env["ir.config_parameter"].sudo().get_param("ai_skills.approval_days", DEFAULT_EXPIRY_DAYS))
        values = {
            "name": self._label_for(call),
            "run_id": call.run.id,
            "key": call.key,
            "user_id": call.run.user_id.id,
            "company_id": route.company.id,
            "supervisor_id": call.run.supervisor_id.id,
            "assistant_id": call.run.assistant_id.id,
            "tool": call.tool.name,
            "capability_id": self.env["ai.rules"]._capability(call).id,
            "skill_id": call.nearest_skill.id,
            "skill_digest": _skill_digest(call),
            "expiry_date": fields.Datetime.now() + timedelta(days=days),
            "arguments": _canonical(call.arguments),
            "preview_digest": _digest(preview),
            "shown": previewer._as_shown(preview, call.arguments),
            "effect": {name: getattr(preview, name) for name in ("model", "record_id", "amount", "tags", "also_shows")},
        }
        call.run.was_held = True
        self._as_system().create(values)._ask(route, ruling)

    def _route_or_refuse(self, call: Call, ruling: Ruling, card: Preview | None) -> Route:
        route = self.env["ai.approvers"]._route(call, ruling, card)
        if not route.users:
            raise Refusal(route.explanation)
        return route

    def _ask(self, route: Route, ruling: Ruling) -> NoReturn:
        approval = self._as_system()
        approval.write(
            {
                "state": "pending",
                "company_id": route.company.id,
                "policy_id": route.policy.id,
                "follows_policy": bool(route.policy) and ruling.override_approver_id not in route.users.ids,
                "explanation": route.explanation,
                "approver_ids": [Command.set(route.users.ids)],
                "may_remember": ruling.may_remember,
                "decider_id": False,
                "decision_date": False,
            }
        )
        approval._schedule_todos()
        self._keep_waiting()

    def _schedule_todos(self) -> None:
        # The person chatting has the card, and a batch of work items must not send a mail for each.
        users = self.approver_ids.filtered("active") - (
            self.user_id if self.origin == "chat" else self.user_id.browse()
        )
        for user in users[:MAX_TODOS] - self.activity_ids.user_id:
            is_quiet = user == self.user_id or bool(self.run_id._unattended_write_mode())
            approval = self.with_context(mail_activity_quick_update=is_quiet, lang=user.lang)
            summary = approval.env._("Approve or reject a request of %s", self.user_id.name)
            approval.activity_schedule("mail.mail_activity_data_todo", summary=summary, user_id=user.id)

    def _able(self, users: models.Model) -> models.Model:
        """Those of the users who could decide on this waiting request."""
        subject = Subject.of({**(self.shown or {}), **(self.effect or {})}, json.loads(self.arguments or "{}"))
        return self.env["ai.approvers"]._able(users, self.run_id, self.company_id, self.policy_id, subject)

    def _hand_to(self, users: models.Model) -> None:
        if users != self.approver_ids:
            self.approver_ids = [Command.set(users.ids)]
            self.activity_ids.filtered_domain([("user_id", "not in", users.ids)]).unlink()
            self._schedule_todos()

    def _keep_waiting(self) -> NoReturn:
        names = ", ".join(self.approver_ids[:5].mapped("name"))
        raise ApprovalRequired(
            self.env._("This waits for approval by %(names)s. %(why)s", names=names, why=self.explanation), self.id
        )

    # Using an approval

    def _check_is_approved(self, call: Call) -> None:
        if self.is_finished:
            raise Refusal(self.outcome or self.env._("This approval has been used."))
        if self.state == "pending":
            self._keep_waiting()
        if (self.tool, self.arguments) != (call.tool.name, _canonical(call.arguments)):
            self._refuse_as_stale(self.env._("The call is no longer the one that was approved, so nothing was done."))
        if self.is_under_way and call.tool.composite:
            # Its own first steps have changed what a new preview would show.
            call.findings.preview = Preview(self.name, **self.effect)

    def _consume_approval(self, call: Call, ruling: Ruling) -> None:
        call.findings.covers_drafts = True
        if _skill_digest(call) != self.skill_digest:
            self._refuse_as_stale(self.env._("The skill has changed since the request, so it was not run. Ask again."))
        has_begun = self.is_under_way and call.tool.composite
        card = None if has_begun else self.env["ai.previewer"].sudo(False)._card_of(call)
        if card and not self._still_shows(card, call):
            self._refuse_as_stale(
                self.env._("What this would change has changed since the request, so nothing was done. Ask again.")
            )
        if ruling.verdict.asks:
            route = self._route_or_refuse(call, ruling, card)
            if self.decider_id not in route.users:
                # The rules have changed, and it is now for someone else to decide.
                self.env["ai.audit.entry"]._add(call, Reply("waiting", message=route.explanation))
                self._ask(route, ruling)
        self.is_under_way = True

    def _still_shows(self, preview: Preview, call: Call) -> bool:
        """Whether a fresh preview is the one that was approved.

        Where an upgrade has dropped the digest, the card must be the same word for word.
        """
        if self.preview_digest:
            return _digest(preview) == self.preview_digest
        shown = self.env["ai.previewer"]._as_shown(preview, call.arguments)
        return _canonical(shown) == _canonical(self.shown) and preview.amount == self.effect["amount"]

    def _refuse_as_stale(self, message: str) -> NoReturn:
        self._close("stale", message)
        raise Refusal(message)

    def _finish(self, reply: Reply) -> None:
        if not self.is_finished:
            self._close("approved" if reply.status == "ok" else "failed", reply.message)

    def _close_unfinished(self, outcome: str, was_stopped: bool) -> None:
        """Close the requests that are still open when their run ends."""
        for approval in self.filtered(lambda approval: not approval.is_finished):
            approval._close("failed" if approval.state == "approved" and not was_stopped else "cancelled", outcome)

    def _close(self, state: str, outcome: str) -> None:
        for approval in self._as_system():
            values: dict[str, Any] = {"arguments": False, "preview_digest": False}
            tool = self.env["ai.toolbox"]._tools().get(approval.tool)
            is_skill = approval.tool == "use_skill"
            if (tool and tool.unrecorded) or (is_skill and approval.skill_id._keeps_inputs_unrecorded()):
                values["shown"] = False
            elif approval.shown and approval.shown.get("screenshot"):
                values["shown"] = {**approval.shown, "screenshot": None}
            approval.write({**values, "state": state, "outcome": outcome, "is_finished": True})
            approval.activity_ids.unlink()
            if approval.is_left_to_worker and state in ("stale", "failed"):
                approval._tell_approver_of_failure()

    def _tell_approver_of_failure(self) -> None:
        """Give the approver a To-Do, which needs no email address. The request itself says why it failed."""
        approval = self.with_context(lang=self.decider_id.lang)
        summary = approval.env._("What you approved was not carried out")
        approval.activity_schedule("mail.mail_activity_data_warning", summary=summary, user_id=self.decider_id.id)


def _canonical(value: Any) -> str:
    return json.dumps(value, sort_keys=True, default=str)


def _skill_digest(call: Call) -> str | bool:
    return call.findings.skill.digest if call.findings.skill else False


def _digest(preview: Preview) -> str:
    values = asdict(replace(preview, screenshot=None))
    # The card has those records' values already, and the requests that 1.0 stored were made without this key.
    del values["also_shows"]
    return hashlib.sha256(_canonical(values).encode()).hexdigest()
