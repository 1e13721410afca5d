"""Whether a message starts a plan directly, and that plan's run."""

from typing import Any

from odoo import fields, models

from ....lib import markdown
from ....lib.chat import intent
from ....lib.chat.piles import may_be_a_bill
from ....lib.fence import fenced
from ....lib.llm.values import Message
from .ai_turn_bills import BILL_SKILL, DRAFTS_TOOL

DIRECT_KEY = "0.plan"


class AiTurn(models.Model):
    _inherit = "ai.turn"

    direct_call = fields.Json(help="The tool and arguments that the person asked for, with no model in between.")
    suggested_skill_id = fields.Many2one("ai.skill", help="A plan that the message may or may not have asked for.")

    def _choose_route(self) -> bool:
        """False if the turn can take none, and has ended."""
        run = self.run_id
        calls = self._possible_calls() if self.conversation_id else {}
        only = next(iter(calls)) if len(calls) == 1 else None
        if only and (self.picked_code or self._plainly_asks_for(only._live())):
            self.direct_call, run.own_request = calls[only], True
            self._add(Message("user", self._opening_text([])))
            return True
        if run.assistant_id._provider():
            return True
        self.suggested_skill_id = only and only.id
        run._end("failed", self._why_no_answer())
        return False

    def _named_skills(self) -> models.Model:
        if self.picked_code:
            return self._skill(self.picked_code)
        return self.run_id._acting_env()["ai.skill"]._triggered_by(self.text or "", self.run_id.assistant_id)

    def _skill(self, code: str) -> models.Model:
        skills = self.run_id._acting_env()["ai.skill"]
        entry = skills._catalogue(self.run_id.assistant_id).by_code.get(code)
        return skills.browse(entry.id if entry else ())

    def _starts_directly(self, skill: models.Model) -> bool:
        """Keywords start only a plan. Picking starts whatever executes."""
        return skill._executes() if self.picked_code else skill._live().skill_type == "plan"

    def _possible_calls(self) -> dict[models.Model, dict[str, Any]]:
        """For each plan that the message names and has the inputs of, the call that starts it."""
        named, record = self._named_skills(), self._record_on_screen()
        bills = self.file_ids.filtered(lambda file: may_be_a_bill(file.name, file.mimetype)).sorted("id")
        if bills and not self.picked_code and intent.speaks_of_booking(self.text or ""):
            named |= self._skill(BILL_SKILL)
        calls = {}
        for skill in named.filtered(self._starts_directly):
            inputs: dict[str, Any] = skill._inputs_for(record) if record else {}
            missing = [item for item in skill._live().input_ids if item.required and item.name not in inputs]
            if self.picked_code and self.text and [item.type for item in missing] == ["string"]:
                inputs[missing.pop().name] = self.text
            if skill.code == BILL_SKILL and self.file_ids:
                # The files are meant, whatever is on screen.
                if bills:
                    calls[skill] = {"tool": DRAFTS_TOOL, "arguments": {"attachment_ids": bills.ids}}
            elif not missing:
                calls[skill] = {"tool": "use_skill", "arguments": {"code": skill.code, "inputs": inputs}}
        return calls

    def _plainly_asks_for(self, plan: models.Model) -> bool:
        """A question may start a plan that only reads."""
        keywords, tools = (plan.trigger_keywords or "").split(","), self.env["ai.toolbox"]._tools()
        steps = [tools.get(step.tool) for step in plan.step_ids]
        if all(tool and not tool.has_side_effects and not tool.composite for tool in steps):
            return not intent.is_negated(self.text, keywords)
        return intent.is_plain_request(self.text, keywords)

    def _why_no_answer(self) -> str:
        env, named = self.run_id._acting_env(), self._named_skills()
        if self.suggested_skill_id:
            return env._("No model is connected to think this over, so nothing was done. Did you mean this skill?")
        if not self.conversation_id or len(named) != 1 or not self._starts_directly(named):
            return env._(
                "No model is connected. An AI Administrator can connect one in AI > Configuration > Providers."
            )
        if named.code == BILL_SKILL:
            return env._("Drop the bills' PDF or XML files here, or open a draft bill, and ask again.")
        needed = [item.description or item.name for item in named._live().input_ids if item.required]
        return env._(
            "“%(skill)s” needs: %(inputs)s. Open the record that it is for, or connect a model, and ask again.",
            skill=named.name,
            inputs="; ".join(needed),
        )

    def _advance_directly(self) -> None:
        reply = self._call(DIRECT_KEY, self.direct_call["tool"], self.direct_call["arguments"])
        if reply is None:
            return
        # For the model, in later turns.
        outcome = fenced(reply.result if reply.status == "ok" else {reply.status: reply.message})
        self._add(Message("user", self._capped(f"Odoo did this at once, with this result: {outcome}")))
        if reply.status != "ok":
            self.run_id._end("failed", reply.message)
            return
        output = reply.result.get("output")
        done = self.run_id._acting_env()._("Done.")
        answer = self._cards_summary() if self.cards else done if output is None else markdown.described(output)
        self._add(Message("assistant", answer or done))
        self._finish(answer or done)
