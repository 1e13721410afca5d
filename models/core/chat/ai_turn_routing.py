"""Whether a message starts a tool directly or goes to a model, and what is said when there is no model."""

from typing import Any

from odoo import fields, models

from ....lib.chat import intent
from ....lib.fence import fenced
from ....lib.llm.values import Message
from .limits import MAX_FILES

DIRECT_KEY = "0.plan"


class AiTurn(models.Model):
    _inherit = "ai.turn"

    direct_call = fields.Json(help="The tool and arguments that the person asked for, with no model in between.")
    suggested_skill_id = fields.Many2one("ai.skill", help="A plan that the message may or may not have asked for.")

    def _choose_route(self) -> bool:
        """False if the turn can take none, and has ended."""
        calls = self._possible_calls() if self.conversation_id else {}
        only = next(iter(calls)) if len(calls) == 1 else None
        if only and (self.picked_code or self._plainly_asks_for(only._live())):
            self._call_directly(calls[only])
        elif not self.run_id.assistant_id._provider():
            if call := self.conversation_id and not self.picked_code and self._call_without_model():
                self._call_directly(call)
            else:
                self._end_without_model(only)
                return False
        return True

    def _call_directly(self, call: dict[str, Any]) -> None:
        # On a schedule nobody is there to ask for it, so even a change to a draft waits for approval.
        self.direct_call, self.run_id.own_request = call, self.run_id._is_attended()
        self._add(Message("user", self._opening_text([])))

    def _named_skills(self) -> models.Model:
        if self.picked_code:
            return self._skill(self.picked_code)
        return self.run_id._acting_env()["ai.skill"]._triggered_by(self.text or "", self.run_id.assistant_id)

    def _skill(self, code: str) -> models.Model:
        skills = self.run_id._acting_env()["ai.skill"]
        if self.run_id.is_trial and self.run_id.skill_id.code == code:
            return skills.browse(self.run_id.skill_id.id)
        entry = skills._catalogue(self.run_id.assistant_id).by_code.get(code)
        return skills.browse(entry.id if entry else ())

    def _starts_directly(self, skill: models.Model) -> bool:
        """Keywords start only a plan. Picking starts whatever executes."""
        return skill._executes() if self.picked_code else skill._live().skill_type == "plan"

    def _possible_calls(self) -> dict[models.Model, dict[str, Any]]:
        """For each plan that the message names and has the inputs of, the call that starts it."""
        named, claimed = self._named_skills(), self._claimed_files(self.file_ids or self._unused_earlier_files())
        if not self.picked_code:
            named = named.union(*filter(self._asks_for_files, claimed))
        calls = {}
        for skill in named.filtered(self._starts_directly):
            for_files = skill in claimed and self._call_for_files(skill, claimed[skill])
            if call := for_files or self._call_for_inputs(skill):
                calls[skill] = call
        return calls

    def _call_for_inputs(self, skill: models.Model) -> dict[str, Any] | None:
        """Use the record on screen and, after a picked skill, the message as the one text that it still takes."""
        record = self._record_on_screen()
        inputs: dict[str, Any] = skill._inputs_for(record) if record else {}
        empty = skill._live().input_ids.filtered(lambda item: item.name not in inputs)
        wanted = empty.filtered("required") or empty.filtered(lambda item: item.type == "string")
        if self.picked_code and self.text and wanted.mapped("type") == ["string"]:
            inputs[wanted.name] = self.text
        if any(item.required and item.name not in inputs for item in empty):
            return None
        return {"tool": "use_skill", "arguments": {"code": skill.code, "inputs": inputs}}

    def _claimed_files(self, files: models.Model) -> dict[models.Model, models.Model]:
        """The files by the skill that claims them, of those skills that this person can use."""
        claims = files.sorted("id").grouped(self._claim_file)
        return {skill: own for claim, own in claims.items() if claim and (skill := self._skill(claim.skill))}

    def _unused_earlier_files(self) -> models.Model:
        """The files that were sent since the assistant last changed anything: what "these" means in a message."""
        files = self.file_ids.browse()
        for turn in reversed(self.conversation_id.turn_ids - self):
            if turn._has_effects() or len(files | turn.file_ids) > MAX_FILES:
                break
            files |= turn.file_ids
        return files

    def _plainly_asks_for(self, plan: models.Model) -> bool:
        """A question may start a plan that only reads."""
        keywords, tools = (plan.trigger_keywords or "").split(","), self.env["ai.toolbox"]._tools()
        steps = [tools.get(step.tool) for step in plan.step_ids]
        if all(tool and not tool.has_side_effects and not tool.composite for tool in steps):
            return not intent.is_negated(self.text, keywords)
        return intent.is_plain_request(self.text, keywords)

    def _end_without_model(self, possible: models.Model | None) -> None:
        env, named = self.run_id._acting_env(), self._named_skills()
        claimants = [] if self.picked_code else list(self._claimed_files(self.file_ids))
        suggested = possible or next(iter(claimants), None)
        self.suggested_skill_id = suggested and suggested.id
        if suggested and not self.text:
            self._add(Message("user", self._opening_text([])))
            self._say(env._("I have your files. What should I do with them?"))
            return
        if suggested:
            why = env._("No model is connected to think this over, so nothing was done. Did you mean this skill?")
        elif self.conversation_id and len(named) == 1 and self._starts_directly(named):
            why = self._missing_inputs_message(named)
        else:
            why = env._("No model is connected. An AI Administrator can connect one in AI > Configuration > Providers.")
        self.run_id._end("failed", why)

    def _advance_directly(self) -> None:
        reply = self._call(DIRECT_KEY, self.direct_call["tool"], self.direct_call["arguments"])
        if reply is None:
            return
        # For the model, in later turns.
        outcome = fenced(reply.result if reply.status == "ok" else {reply.status: reply.message})
        self._add(Message("user", self._capped(f"Odoo did this at once, with this result: {outcome}")))
        if reply.status == "ok":
            self._say(self._direct_answer(reply.result) or self.run_id._acting_env()._("Done."))
        else:
            self.run_id._end("failed", reply.message)

    def _say(self, answer: str) -> None:
        self._add(Message("assistant", answer))
        self._finish(answer)
