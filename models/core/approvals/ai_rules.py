from dataclasses import dataclass, replace

from odoo import models

from ....lib.hooks import hooked
from ....lib.precedence import Facts, Verdict, decide, strictest
from ....lib.rulebook import Override, Policy, Rulebook, SkillRules
from ..runs.ai_rule_source import cached_by_stamp
from ..runs.calls import Call, Refusal


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    # The matching policy with the highest priority.
    policy: Policy | None = None
    override_approver_id: int | None = None
    # The call's own, and those of the skills that it is part of.
    tags: frozenset[str] = frozenset()
    skill_ids: frozenset[int] = frozenset()
    may_remember: bool = False


class AiRules(models.AbstractModel):
    """Gathers the facts of a call for `lib/precedence.py`. Its environment is the acting user's."""

    _name = "ai.rules"
    _description = "AI Rules"

    def _book(self, call: Call) -> Rulebook:
        book = self._book_at(self.env["ai.capability"]._named(call.tool.capability).rules_stamp)
        tried = call.run.is_trial and call.run.skill_id
        return book.with_skill(tried.code, tried._rules(on_trial=True)) if tried else book

    @cached_by_stamp
    def _book_at(self, stamp: str) -> Rulebook:
        env = self.env(context={}, su=True)
        all_skills = env["ai.skill"]._all_skills()
        may_execute = all_skills.search(
            ["|", ("skill_type", "!=", "instructions"), ("has_unpublished_edits", "=", True)]
        )
        skills = {skill.code: rules for skill in may_execute if (rules := skill._rules())}
        may_be_audited = all_skills.search(["|", ("is_audited", "=", True), ("has_unpublished_edits", "=", True)])
        return Rulebook(
            tools=self._with_inherited({rule.tool: rule.policy for rule in env["ai.approval.rule"].search([])}),
            skills={skill.id: skill for skill in skills.values()},
            skill_ids_by_code={code: skill.id for code, skill in skills.items()},
            audited_codes=frozenset(skill.code for skill in may_be_audited if skill._published().is_audited),
            overrides={
                (line.assistant_id.id, line.skill_id.id): Override(line.approval_mode, line.approver_id.id or None)
                for line in env["ai.assistant.skill"].search([])
            },
            policies=tuple(policy._as_value() for policy in env["ai.approval.policy"].search([])),
        )

    def _with_inherited(self, rules: dict[str, str]) -> dict[str, str]:
        """Adds a rule for each tool that would otherwise be a way around another's."""
        inherited = {
            tool.name: policy
            for tool in self.env["ai.toolbox"]._tools().values()
            for policy in ("ask", "deny")
            if policy in map(rules.get, tool.does_work_of)
        }
        return inherited | rules

    def _ruling(self, call: Call) -> Ruling:
        """Decide whether the call runs or asks. Raises `Refusal` if no approval could allow it."""
        book = self._book(call)
        ruling = self._ruling_by_book(call, book)
        if not ruling.verdict.is_claimed and self._guards_reasons(call):
            return self._as_ruling(call, book, Verdict.SENSITIVE, None, ruling.tags)
        return ruling

    def _guards_reasons(self, call: Call) -> list[str]:
        """Why features want a person to see this call."""
        return [reason for reasons in hooked(self.env["ai.guard"], "must_ask") for reason in reasons(call)]

    def _ruling_by_book(self, call: Call, book: Rulebook) -> Ruling:
        facts = call.findings.facts = self._facts(call, book)
        verdict = decide(facts).verdict
        if verdict in (Verdict.DENIED, Verdict.NEEDS_PRESENCE):
            raise Refusal(self._why_refused(call, facts, verdict))
        only_loads = call.tool.name == "use_skill" and not call.findings.skill
        if only_loads or (verdict is Verdict.RUN and facts.draft_only and facts.own_request):
            return Ruling(Verdict.RUN)

        candidates, previewer = self._candidate_policies(call, book, facts), self.env["ai.previewer"]
        # A preview can show that a call is sensitive or that a policy matches. Otherwise it is not worth its time.
        may_prove_sensitive = facts.acts and not facts.draft_only and call.tool.may_prove_sensitive
        could_matter = candidates or may_prove_sensitive or verdict.asks
        amount = None
        if could_matter and (call.findings.preview or previewer._has_own(call)):
            preview = previewer._of(call)
            facts = replace(facts, tags=facts.tags.union(preview.tags), only_creates=preview.only_creates)
            amount = preview.amount
        tags = facts.tags.union(*(skill.tags for skill in self._skills_around(call, book)))
        policies = self._matching(call, candidates, facts.tags, tags, amount)
        facts = replace(facts, policy_matches=bool(policies))
        verdict = decide(facts).verdict

        may_remember = verdict is Verdict.ASK and not facts.write_mode and self._capability(call).may_remember
        if may_remember and self.env["ai.approval.grant"]._covers(call):
            facts = replace(facts, remembered=True)
            verdict = decide(facts).verdict
        call.findings.facts = facts
        call.findings.covers_drafts = facts.override == "never" or facts.remembered
        return self._as_ruling(call, book, verdict, next(iter(policies), None), tags, may_remember)

    def _as_ruling(
        self,
        call: Call,
        book: Rulebook,
        verdict: Verdict,
        policy: Policy | None,
        tags: frozenset[str],
        may_remember: bool = False,
    ) -> Ruling:
        if not verdict.asks:
            return Ruling(verdict)
        skill_ids = self._skill_ids(call)
        overrides = (book.overrides.get((call.run.assistant_id.id, skill_id), Override()) for skill_id in skill_ids)
        approver_id = next(filter(None, (override.approver_id for override in overrides)), None)
        return Ruling(verdict, policy, approver_id, tags, frozenset(skill_ids), may_remember and not approver_id)

    # Facts that need no preview

    def _facts(self, call: Call, book: Rulebook) -> Facts:
        run, tool, skill = call.run, call.tool, call.findings.skill
        capability, rule = self.env["ai.capability"]._named(tool.capability).policy, book.tools.get(tool.name)
        tags = frozenset((*tool.tags, "deletes_data") if tool.capability == "delete" else tool.tags)
        around = self._skills_around(call, book)
        if skill:
            if rule and capability != "deny":
                capability = rule
            if skill.capability:
                capability = strictest(capability, self._capability(call).policy)
            rule, tags = skill.rule, tags | skill.tags
        if any(outer.rule == "deny" for outer in around):
            rule = "deny"
        elif not rule and tool.draft_only and around and around[0].rule == "allow":
            rule = "allow"
        return Facts(
            capability=capability,
            rule=rule,
            acts=(skill or tool).acts,
            draft_only=(skill or tool).draft_only,
            tags=tags,
            always_asks=tool.always_asks,
            sensitive=tool.sensitive,
            switch=bool(skill and skill.switch),
            override=self._override(run, book, skill) if skill else "policy",
            write_mode=run._unattended_write_mode(),
            # In a chat, a person's own request answers a plain ask, but not a policy or a switch.
            own_request=run.own_request and run.origin != "chat" and run._is_attended(),
            covered=run.own_request or bool(call.parent and call.parent.findings.covers_drafts),
        )

    def _override(self, run: models.Model, book: Rulebook, skill: SkillRules) -> str:
        """The assistant's "always", "never" or "policy" for a skill. A sub-agent gets its callers' strictest."""
        modes = (book.overrides.get((one.assistant_id.id, skill.id), Override()).mode for one in run + run._callers())
        return max(modes, key=("never", "policy", "always").index)

    def _capability(self, call: Call) -> models.Model:
        skill = call.findings.skill
        return self.env["ai.capability"]._named(skill and skill.capability or call.tool.capability)

    def _skills_around(self, call: Call, book: Rulebook) -> list[SkillRules]:
        """The skills that the call is a step of, nearest first."""
        return [book.skills[step.skill.id] for step in (call, *call.enclosing()) if step.skill.id in book.skills]

    def _skill_ids(self, call: Call) -> list[int]:
        skills = (call.nearest_skill, call.skill, *(outer.skill for outer in call.enclosing()), call.run.skill_id)
        return [skill.id for skill in skills if skill]

    # Policies

    def _candidate_policies(self, call: Call, book: Rulebook, facts: Facts) -> list[Policy]:
        if not book.policies:
            return []
        calls = [replace(call, run=run) for run in call.run + call.run._callers()]
        return [policy for policy in book.policies if any(self._covers(policy, one, facts) for one in calls)]

    def _covers(self, policy: Policy, call: Call, facts: Facts) -> bool:
        run, skill = call.run, call.findings.skill
        company_ids = run.allowed_companies or run.company_id.ids
        origin = "webhook" if run.origin == "webhook" else "schedule" if facts.write_mode else "chat"
        return policy.covers_run(company_ids, run.assistant_id.id, origin) and policy.covers_call(
            self._skill_ids(call), skill.id if skill else None, facts.acts
        )

    def _matching(
        self, call: Call, candidates: list[Policy], own_tags: frozenset[str], tags: frozenset[str], amount: float | None
    ) -> list[Policy]:
        policies = [policy for policy in candidates if policy.covers_effect(tags, amount)]
        if not policies:
            return []
        if company := self._company_of_record(call):
            policies = [policy for policy in policies if policy.company_id == company.id]
        call.findings.policy_ids = frozenset(policy.id for policy in policies)
        settled = frozenset().union(*(outer.findings.policy_ids for outer in call.enclosing()))
        if call.tool.draft_only:
            return [policy for policy in policies if policy.id not in settled]
        # Whoever approved the whole has not seen this step's own tags or amount.
        return [
            policy
            for policy in policies
            if policy.id not in settled or policy.tags & own_tags or (policy.min_amount and amount)
        ]

    def _company_of_record(self, call: Call) -> models.Model | None:
        """The company of the previewed record. If there is none, the policies of all the run's companies apply."""
        preview = call.findings.preview
        if not (preview and preview.model and preview.record_id):
            return None
        record = self.env[preview.model].sudo().browse(preview.record_id)
        field = record._fields.get("company_id")
        return record.company_id if field and field.type == "many2one" else None

    def _why_refused(self, call: Call, facts: Facts, verdict: Verdict) -> str:
        if verdict is Verdict.NEEDS_PRESENCE:
            return self.env._("%s never runs unattended.", call.tool.name)
        if self._book(call).tools.get(call.tool.name) == "deny":
            return self.env._("An administrator has denied the tool %s.", call.tool.name)
        if facts.rule == "deny":
            return self.env._("An administrator has denied the skill “%s”.", call.nearest_skill.name)
        denied = self._capability(call).filtered(lambda capability: capability.policy == "deny")
        name = (denied or denied._named(call.tool.capability)).name
        return self.env._("An administrator has denied the capability “%s”.", name)
