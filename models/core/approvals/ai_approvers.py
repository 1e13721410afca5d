from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from odoo import models

from ....lib import plan
from ....lib.precedence import SENSITIVE_TAGS, Verdict, decide
from ...runs.preview import Preview, ShownRecords
from ..runs.calls import Call, Findings
from .ai_rules import Ruling
from .read_rights import can_read


@dataclass(frozen=True)
class Route:
    # Any one of them decides. Empty if nobody can.
    users: models.Model
    company: models.Model
    policy: models.Model
    explanation: str


@dataclass(frozen=True)
class Subject:
    """What a request shows its approvers."""

    model: str | None
    record_id: int | None
    arguments: dict[str, Any]
    has_values: bool
    also_shows: list[ShownRecords]

    @classmethod
    def of(cls, preview: dict[str, Any], arguments: dict[str, Any]) -> "Subject":
        """From the fields of a `Preview`, fresh or as a request has stored them."""
        has_values = any(preview.get(part) for part in ("changes", "tables", "screenshot"))
        return cls(preview.get("model"), preview.get("record_id"), arguments, has_values, preview.get("also_shows", []))


class AiApprovers(models.AbstractModel):
    """Finds who decides on a call that needs approval."""

    _name = "ai.approvers"
    _description = "AI Approvers"

    def _route(self, call: Call, ruling: Ruling, card: Preview | None = None) -> Route:
        """Choose the approvers, and explain why. `card` is the preview with its side effects, if known."""
        run = call.run
        policy = self.env["ai.approval.policy"].sudo().browse(ruling.policy.id if ruling.policy else ())
        company, users = policy.company_id or run.company_id, self.env["res.users"].sudo()
        choices = [
            (users.browse(ruling.override_approver_id or ()), self.env._("The assistant names this skill's approver."))
        ]
        if policy:
            choices.append((policy._named_approvers(), ""))
        is_unattended = run._unattended_write_mode()
        has_lost_supervisor = is_unattended and run.supervisor_id and not run.supervisor_id.active
        if ruling.verdict.is_claimed or ruling.override_approver_id or has_lost_supervisor:
            choices.append(
                (company.ai_skills_fallback_approver_id, self.env._("It goes to the company's fallback approver."))
            )
        else:
            choices.append((run.supervisor_id if is_unattended else run.user_id, ""))
        reasons = self.env["ai.rules"]._guards_reasons(call)
        if ruling.verdict.is_claimed or not reasons:
            reasons.insert(0, self._why_it_asks(call, ruling, policy))
        why = " ".join(reasons)
        subject = Subject.of(vars(card or call.findings.preview or Preview("")), call.arguments)
        for named, note in choices:
            if able := self._able(named, run, company, policy, subject):
                return Route(able, company, policy, f"{why} {note}".strip())
        if kept_out := self._eligible(users.union(*(named for named, _note in choices)), run, company, policy):
            nobody = self.env._("%s can't approve it, for lack of the right to read its data.", kept_out[0].name)
        else:
            nobody = self._why_nobody(ruling, policy)
        return Route(users, company, policy, f"{why} {nobody}")

    def _able(
        self, users: models.Model, run: models.Model, company: models.Model, policy: models.Model, subject: Subject
    ) -> models.Model:
        """Those of the users who can decide on this run's request."""
        return self._eligible(users, run, company, policy).filtered(
            lambda user: run._shows_contents_to(user) or self._may_see(user, run, subject)
        )

    def _eligible(
        self, users: models.Model, run: models.Model, company: models.Model, policy: models.Model
    ) -> models.Model:
        # A person may supervise a schedule that runs as them.
        if policy.forbid_own or (run._unattended_write_mode() and run.supervisor_id != run.user_id):
            users -= run.user_id
        people = self._people(users.sudo()).filtered(lambda user: company in user.company_ids)
        # A script that runs as the superuser confirms its own calls.
        return people | (users & run.user_id).filtered(lambda user: user._is_superuser())

    def _people(self, users: models.Model) -> models.Model:
        agents = self.env["ai.assistant"].sudo().with_context(active_test=False).search([("user_id", "in", users.ids)])
        return (users - agents.user_id).filtered(
            lambda user: user.active and not user.share and not user.ai_skills_made_for_agent
        )

    def _may_see(self, user: models.Model, run: models.Model, subject: Subject) -> bool:
        """Whether the user may read all that the request shows. Being named as an approver grants no access."""
        has_record = subject.model in self.env
        # Values that belong to no record can be whatever the requester has read, and so can an agent's requests.
        could_show_anything = (not has_record and subject.has_values) or not self._people(run.user_id)
        names_approvers = user.has_group("ai_skills.group_ai_admin")
        if names_approvers and could_show_anything and not user._ai_skills_reads_as_much_as(run.user_id):
            return False
        env = self.env(user=user.id, context={}, su=False)
        if has_record and not can_read(env[subject.model].browse(subject.record_id or ()).exists(), subject.arguments):
            return False
        return all(
            can_read(env[shown["model"]].browse(shown["ids"]).exists(), dict.fromkeys(shown["fields"]))
            for shown in subject.also_shows
            if shown["model"] in env
        )

    def _why_it_asks(self, call: Call, ruling: Ruling, policy: models.Model) -> str:
        run, skill = call.run, call.nearest_skill.name
        matched = policy._why_it_matches(ruling.tags, ruling.skill_ids, run.assistant_id) if policy else ""
        match ruling.verdict:
            case Verdict.POLICY:
                return matched
            case Verdict.OVERRIDE:
                name = run.assistant_id.name
                always = self.env._(
                    "%(assistant)s always requires approval for “%(skill)s”.", assistant=name, skill=skill
                )
                return f"{always} {matched}".strip()
            case Verdict.SWITCH:
                return self.env._("The skill “%s” requires approval.", skill)
            case Verdict.SENSITIVE:
                tags = self.env["ai.approval.tag"].sudo().search([("code", "in", list(ruling.tags & SENSITIVE_TAGS))])
                label = ", ".join(tags.mapped("name")) or self.env["ai.toolbox"]._label_of(call.tool.name)
                return self.env._("A sensitive action always asks: %s.", label)
            case Verdict.WRITE_MODE:
                modes = dict(run._fields["write_mode"]._description_selection(self.env))
                return self.env._(
                    "The task's write mode, %s, does not cover this.", modes[run._unattended_write_mode()]
                )
        return self.env._("An administrator has set this to Ask.")

    def _why_nobody(self, ruling: Ruling, policy: models.Model) -> str:
        if policy.forbid_own:
            return self.env._("No active person other than the requester can approve it.")
        if ruling.verdict.is_claimed or ruling.override_approver_id:
            return self.env._("No active person can approve it: name an approver, or a fallback approver in Settings.")
        return self.env._("No active person can approve it: an agent needs a supervisor in this company.")

    # Looking ahead, for a task

    def _missing_for(self, run_values: dict[str, Any]) -> str | None:
        """Why such a run could make a call that nobody can approve, or None. Tries each call under each policy."""
        rules, run = self.env["ai.rules"], self.env["ai.run"].sudo().new(run_values)
        model = next((item.model for item in run.skill_id.input_ids if item.type == "record"), None)
        for call in self._possible_calls(run):
            book, has_preview = rules._book(call), self.env["ai.previewer"]._has_own(call)
            call.findings.preview = Preview("", getattr(self.env["ai.toolbox"], f"_{call.tool.name}_model", model))
            facts = rules._facts(call, book)
            for policy in [*rules._candidate_policies(call, book, facts), None]:
                if policy and not has_preview and not policy.covers_effect(facts.tags, None):
                    continue
                verdict = decide(replace(facts, policy_matches=bool(policy))).verdict
                if verdict.asks:
                    tags = facts.tags | policy.tags if policy else facts.tags
                    route = self._route(call, rules._as_ruling(call, book, verdict, policy, tags))
                    if not route.users:
                        return f"{self.env['ai.approval']._label_for(call)}: {route.explanation}"
                if policy and policy.covers_effect(facts.tags, None):
                    # It is sure to match, so no lower policy is ever reached.
                    break
        return None

    def _possible_calls(self, run: models.Model) -> Iterator[Call]:
        if run.skill_id and run.skill_id._executes():
            yield from self._calls_of(run, run.skill_id, None)
            return
        held, skills = run.assistant_id.capability_ids.mapped("code"), run.skill_id.browse()
        for tool in self.env["ai.toolbox"]._tools().values():
            if tool.offered and tool.capability in held and tool.name != "use_skill":
                yield Call(run, "", tool, {}, skills)
        for skill in skills.browse(skills._catalogue(run.assistant_id).by_id):
            if skill._executes() and skill._type()._capability in (None, *held):
                yield from self._calls_of(run, skill, None)

    def _calls_of(self, run: models.Model, skill: models.Model, parent: Call | None) -> Iterator[Call]:
        tools, content = self.env["ai.toolbox"]._tools(), skill._published()
        around = parent.nearest_skill if parent else skill.browse()
        whole = Call(run, "", tools["use_skill"], {}, around, parent, Findings(skill._rules()))
        if any(outer.nearest_skill == skill for outer in whole.enclosing()):
            return
        yield whole
        for step in content.step_ids.filtered(lambda step: content.skill_type == "plan" and step.tool in tools):
            if step.tool != "use_skill":
                yield Call(run, "", tools[step.tool], {}, skill, whole)
                continue
            inner = skill.search([("code", "=", str(plan.parse_arguments(step.arguments or "").get("code")))])
            if inner and inner._executes():
                yield from self._calls_of(run, inner, whole)
