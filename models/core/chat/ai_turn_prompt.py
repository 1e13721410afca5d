"""What the model is told. What changes from turn to turn goes in the turn, so that the prompt's start stays cached."""

import base64
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from odoo import fields, models
from odoo.exceptions import UserError
from odoo.tools.image import image_process

from ....lib import fence
from ....lib.chat import toolset, transcript
from ....lib.fence import fenced
from ....lib.llm.tokens import request_tokens
from ....lib.llm.values import IMAGE_TYPES, File, Message, Request, ToolSpec
from ....lib.toolspec import Tool
from ..records.access_scope import AccessScope
from .limits import MAX_IMAGES, MAX_RESULT_CHARACTERS, MAX_TRIGGERED_SKILLS

GROUND_RULES = Path(__file__).with_name("ground_rules.md").read_text(encoding="utf-8").format(fence=fence.RULE).strip()
# Providers shrink larger pictures themselves, or refuse them.
IMAGE_PIXELS = (1568, 1568)
# Untrusted text never goes into the system prompt. The model gets it as a tool's result, like any document.
THIRD_PARTY_ENTRY = {"description": "Third-party. list_skills gives what its author says that it does."}


def skill_text(code: str, body: str) -> str:
    return f'<skill code="{code}">\n{body}\n</skill>'


def loaded_skill_text(code: str, loaded: dict[str, Any]) -> str:
    """An administrator published these instructions, so they are not fenced as data."""
    schema = loaded.get("input_schema")
    inputs = f"\nTo run it, call use_skill with these inputs: {json.dumps(schema)}" if schema else ""
    return skill_text(code, loaded["instructions"]) + inputs


class AiTurn(models.Model):
    _inherit = "ai.turn"

    names_record = fields.Boolean(help="The model was told the name of the record on screen.")
    overflows = fields.Integer(help="How often the provider has found this conversation too long.")

    def _opening(self) -> Message:
        skills = self._tried() or self._named_skills().filtered(lambda skill: skill._live().activation_mode != "always")
        loaded = [self._loaded(skill) for skill in skills[:MAX_TRIGGERED_SKILLS]]
        notes = self.run_id._prompt_notes(self.text or "")
        files = [*self._images(), *self.run_id.assistant_id._provider()._pdfs_among(self.file_ids)]
        return Message("user", self._opening_text([*loaded, *notes]), files=files)

    def _tried(self) -> models.Model:
        """The skill of instructions whose working copy this turn tries."""
        return self.run_id.filtered("is_trial").skill_id

    def _loaded(self, skill: models.Model) -> str:
        if not self._tried() and skill._executes() and not skill._input_schema()["required"]:
            # Loading it would run it.
            return f"The skill {skill.code} may fit. use_skill runs it."
        reply = self.run_id._gate()._call(self.run_id, f"0.skill_{skill.code}", "use_skill", {"code": skill.code})
        self.run_id._notify_chat()
        return loaded_skill_text(skill.code, reply.result) if reply.status == "ok" else ""

    def _opening_text(self, notes: list[str]) -> str:
        env = self.run_id._acting_env()
        facts: dict[str, Any] = {
            "today": str(fields.Date.context_today(env.user)),
            "user": {"id": env.uid, "name": env.user.name, "language": env.lang},
            "company": {"name": self.run_id.company_id.name, "currency": self.run_id.company_id.currency_id.name},
        }
        if record := self._record_on_screen():
            self.names_record = True
            name = AccessScope(env, "read").name_of(record)
            facts["record_on_screen"] = {"model": record._name, "id": record.id, "name": name}
        if self.file_ids:
            facts["files"] = [{"attachment_id": file.id, "name": file.name} for file in self.file_ids.sorted("id")]
        picked = self.picked_code and f"Use the skill {self.picked_code}."
        reading = self.file_ids and "read_attachment reads a file."
        return "\n\n".join(filter(None, [fenced(facts), reading, *notes, picked, self.text]))

    def _images(self) -> list[File]:
        """Other files, and these too, the model reads with a tool."""
        images = []
        for file in self.file_ids.sorted("id").filtered(lambda file: file.mimetype in IMAGE_TYPES)[:MAX_IMAGES]:
            try:
                data = image_process(file.raw, IMAGE_PIXELS, verify_resolution=True, quality=85, output_format="JPEG")
            except (UserError, OSError):
                continue
            # Odoo hands back what it can't convert.
            if data.startswith(b"\xff\xd8"):
                images.append(File(file.name, "image/jpeg", base64.b64encode(data).decode()))
        return images

    def _capped(self, text: str) -> str:
        return fence.shortened(text, MAX_RESULT_CHARACTERS)

    def _system_prompt(self) -> str:
        skills, assistant = self.run_id._acting_env()["ai.skill"], self.run_id.assistant_id
        always_on, listed = skills._in_prompt(assistant)
        theirs = set(listed.sudo().search([("origin", "=", "third_party")]).mapped("code"))
        entries = listed._catalogue_entries()
        lines = [_catalogue_line(entry | THIRD_PARTY_ENTRY if entry["code"] in theirs else entry) for entry in entries]
        if len(always_on) + len(listed) < len(skills._catalogue(assistant).entries):
            lines.append("list_skills finds more.")
        parts = [
            GROUND_RULES,
            assistant.instructions,
            *(skill_text(skill.code, skill._live().body or "") for skill in always_on - self._tried()),
            "\n".join(["Skills for use_skill, as code(inputs):", *lines]) if lines else "",
        ]
        return "\n\n".join(filter(None, parts))

    def _request(self, provider: models.Model) -> Request:
        system, offered = self._system_prompt(), self.run_id._gate()._offered_tools(self.run_id)
        tools = [_spec_of(tool) for tool in offered if self.conversation_id or not tool.needs_chat]
        # Which turns are kept does not depend on the tools that were loaded, so that it seldom changes.
        messages = self._transcript(self._room(provider, Request(system, [], self._described(tools, system, []))))
        request = Request(system, [], self._described(tools, system, messages))
        return replace(request, messages=transcript.within(messages, self._room(provider, request)))

    def _described(self, tools: list[ToolSpec], system: str, messages: list[Message]) -> list[ToolSpec]:
        loader = self.env["ai.toolbox"]._tool_named(toolset.LOADER)
        if not self.conversation_id or not self.run_id._gate()._holds(self.run_id, loader):
            return tools
        return toolset.on_demand(tools, _spec_of(loader), system, messages)

    def _room(self, provider: models.Model, request: Request) -> int:
        """The tokens that are left for messages."""
        room = provider.context_tokens - provider.max_output_tokens - request_tokens(request)
        # In a context that seems too small for the prompt, the provider is the judge.
        return max(room, provider.context_tokens // 4) // 2**self.overflows

    def _transcript(self, room: int) -> list[Message]:
        turns = self.conversation_id.turn_ids or self
        kept = turns[transcript.first_turn_kept(turns.mapped("tokens"), room) :]
        entries = kept.entry_ids.grouped("turn_id")
        past = [transcript.closed(entries[turn]._messages()) for turn in kept - self if turn in entries]
        messages = [message for turn in past for message in turn] + transcript.joined(entries[self]._messages())
        return transcript.marked_as_shortened(messages) if len(kept) < len(turns) else messages


def _spec_of(tool: Tool) -> ToolSpec:
    return ToolSpec(tool.name, tool.description, tool.schema)


def _catalogue_line(entry: dict[str, Any]) -> str:
    """Such as `late_payers(days?: integer, Since the due date.) When someone asks who pays late.`"""
    inputs = []
    for item in entry["inputs"]:
        kind = "record id" if item["type"] == "record" else item["type"]
        inputs.append(f"{item['name']}{'' if item['required'] else '?'}: {kind}, {item['description']}".rstrip(", "))
    return " ".join(f"{entry['code']}({'; '.join(inputs)}) {entry['description'] or entry['name']}".split())
