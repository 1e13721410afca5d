"""Shows an administrator which rule decides a given call for a given user. It asks the gate's own code."""

from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError

from ...lib.precedence import Verdict, rules_for
from ...models.core.runs.calls import Call, Findings, Refusal
from ...models.runs.preview import Preview

# The values of a run, by how it was started.
STARTS: dict[str, dict[str, Any]] = {
    "chat": {"origin": "chat"},
    "button": {"origin": "button", "own_request": True},
}


class AiRuleCheck(models.TransientModel):
    _name = "ai.rule.check"
    _description = "Check Which AI Rule Decides"

    start = fields.Selection(
        [("chat", "In a chat"), ("button", "By a button on a record"), ("task", "By an agent's task")],
        "Started",
        required=True,
        default="chat",
    )
    user_id = fields.Many2one("res.users", domain=[("share", "=", False)], default=lambda self: self.env.user)
    assistant_id = fields.Many2one(
        "ai.assistant", default=lambda self: self.env.ref("ai_skills.default_assistant", raise_if_not_found=False)
    )
    task_id = fields.Many2one("ai.task")
    tool = fields.Selection("_tool_choices", required=True, default="update_record")
    skill_id = fields.Many2one("ai.skill", domain=[("state", "=", "published")])
    amount = fields.Monetary(help="The money at stake, if any.")
    currency_id = fields.Many2one("res.currency", default=lambda self: self.env.company.currency_id)
    tag_ids = fields.Many2many(
        "ai.approval.tag",
        string="Further Tags",
        help="Those that come from the record, such as “Touches personal data” for a change to a contact.",
    )
    only_creates = fields.Boolean("Only Creates Records", compute="_compute_only_creates", readonly=False)
    answer = fields.Html(compute="_compute_answer", sanitize=False)

    def _tool_choices(self) -> list[tuple[str, str]]:
        toolbox = self.env["ai.toolbox"]
        return [(name, f"{toolbox._label_of(name)} ({name})") for name in toolbox._tools()]

    @api.depends("tool")
    def _compute_only_creates(self) -> None:
        for check in self:
            check.only_creates = check.tool == "create_record"

    @api.depends("start", "user_id", "assistant_id", "task_id", "tool", "skill_id", "amount", "tag_ids", "only_creates")
    def _compute_answer(self) -> None:
        self.browse().check_access("create")
        for check in self:
            who = check.task_id if check.start == "task" else check.user_id
            is_whole = who and check.tool and (check.skill_id or check.tool != "use_skill")
            check.answer = is_whole and self.env["ir.qweb"]._render("ai_skills.rule_check_answer", check._explain())

    def _call(self) -> Call:
        if self.start == "task":
            self.task_id.check_access("read")
            values = self.task_id.sudo()._run_values("schedule")
        else:
            company = self.env.company.id
            values = {"user_id": self.user_id.id, "company_id": company, "allowed_companies": [company]}
            values.update(STARTS[self.start], assistant_id=self.start == "chat" and self.assistant_id.id)
        run = self.env["ai.run"].sudo().new(values)
        tags = self.tag_ids.mapped("code")
        preview = Preview("", amount=self.amount or None, tags=tags, only_creates=self.only_creates)
        skill = self.skill_id.sudo()._rules() if self.tool == "use_skill" else None
        arguments = {"code": self.skill_id.code} if self.tool == "use_skill" else {}
        tool = self.env["ai.toolbox"]._tool_named(self.tool)
        return Call(run, "", tool, arguments, run._acting_env()["ai.skill"], findings=Findings(skill, preview))

    def _explain(self) -> dict[str, Any]:
        call = self._call()
        env = call.run._acting_env()
        env = env(context={**env.context, "lang": self.env.lang})
        try:
            env["ai.gate"]._check_rights(call.run, call.tool)
            if call.findings.skill and call.findings.skill.capability:
                env["ai.gate"]._check_capability(call.run, call.findings.skill.capability)
            ruling = env["ai.rules"]._ruling(call)
            if not ruling.verdict.asks:
                return self._answer(call, "success", self.env._("It runs without asking."), "")
            route = env["ai.approvers"]._route(call, ruling)
            if not route.users:
                raise Refusal(route.explanation)
        except UserError as refusal:
            return self._answer(call, "danger", self.env._("It is refused."), refusal.args[0])
        asked = self.env._("It asks %s.", ", ".join(route.users.mapped("name")))
        return self._answer(call, "warning", asked, route.explanation)

    def _answer(self, call: Call, colour: str, verdict: str, why: str) -> dict[str, Any]:
        """No rule is listed where the rights already refuse it, or where it only loads a skill's instructions."""
        only_loads = call.tool.name == "use_skill" and not call.findings.skill and colour == "success"
        rules = rules_for(call.findings.facts) if call.findings.facts and not only_loads else []
        deciding = next((name for name, fits, _verdict in rules if fits), None)
        conditions = self._conditions()
        rows = [
            {"when": conditions[name], "then": self._in_words(then), "fits": fits, "decides": name == deciding}
            for name, fits, then in rules
        ]
        why = self.env._("Loading a skill's instructions never asks.") if only_loads else why
        return {"colour": colour, "verdict": verdict, "why": why, "rows": rows}

    def _in_words(self, verdict: Verdict) -> str:
        if verdict.is_claimed:
            return self.env._("Asks an approver")
        if verdict.asks:
            return self.env._("Asks the user or supervisor")
        return self.env._("Runs") if verdict is Verdict.RUN else self.env._("Refused")

    def _conditions(self) -> dict[str, str]:
        return {
            "deny": self.env._("The capability, the tool or the skill is set to Deny"),
            "presence": self.env._("The tool needs a person present, and an agent calls it"),
            "own_request": self.env._("It stays in draft, and a person pressed its button"),
            "always": self.env._("The assistant always requires approval for the skill"),
            "never": self.env._("The assistant never requires approval for the skill, and the call is not sensitive"),
            "policy": self.env._("An approval policy matches"),
            "switch": self.env._("The skill's Approval switch is on"),
            "draft": self.env._("It stays in draft, and the write mode is Auto or a person has agreed to its plan"),
            "sensitive": self.env._("It is sensitive, such as deleting data or spending money"),
            "hybrid": self.env._("It only creates, and the write mode is Hybrid"),
            "write_mode": self.env._("An agent changes data"),
            "allow": self.env._("The tool, the skill or else the capability is set to Allow"),
            "remembered": self.env._("The user has chosen “Always allow”"),
            "ask": self.env._("Anything else"),
        }
