"""What a run may recall, what it is told, and how far its proposals are trusted."""

import json
from typing import Any

from odoo import fields, models

from ....lib.fence import fenced
from ....lib.hooks import hook
from ....lib.memory.erasing import Eraser
from ...core.runs.ai_run import OPEN_STATES
from .ai_memory import SCOPES
from .partitions import DEFAULT_TYPES, audience_key, partition_key

DEFAULT_ASSISTANT = "ai_skills.default_assistant"
PROMPT_PARAMETER, PROMPT_CHARACTERS = "ai_skills.memory_prompt_characters", 6_000
MEMORY_TOOLS = ("memory_search", "memory_save", "memory_forget", "memory_link")
MAX_STANDING, MAX_RELEVANT = 50, 8
# Of the best score. What is further down matched little more than a common word.
MIN_RELEVANCE = 0.35
STANDING_NOTE = "Standing preferences from memory. Honour them, unless a rule or the message says otherwise: "
RELEVANT_NOTE = "Memories that may bear on this message: "


class AiRun(models.Model):
    _inherit = "ai.run"

    memory_use_ids = fields.One2many("ai.memory.use", "run_id", groups=fields.NO_ACCESS)

    def _memory_context(self) -> dict[str, Any]:
        """The values that give a memory of this run its audience. All direct calls of a user count as one run."""
        conversation = self.kind == "chat" and self.turn_ids.conversation_id.id
        return {
            "user_id": self.user_id.id,
            "assistant_id": self.assistant_id.id or self.env["ir.model.data"]._xmlid_to_res_id(DEFAULT_ASSISTANT),
            "conversation_id": conversation,
            "run_id": not conversation and not self._is_lone_call() and self.id,
        }

    def _memory_partitions(self, memory_type: str | None = None, scope: str | None = None) -> list[str]:
        context, companies = self._memory_context(), [*(self.allowed_companies or self.company_id.ids), False]
        scopes = [scope] if scope else [name for name, _label in SCOPES if name != "run" or not self._is_lone_call()]
        audiences = {
            audience_key({**context, "scope": name, "company_id": key}) for name in scopes for key in companies
        }
        return [
            partition_key(audience, name)
            for audience in audiences
            for name in ([memory_type] if memory_type else DEFAULT_TYPES)
        ]

    def _memory_origin(self) -> dict[str, Any]:
        is_dictated = self.kind == "chat" and self.turn_ids._saves_memory_directly()
        is_doubted = not is_dictated and self._has_read_outside_content()
        source = "person" if is_dictated else "assistant" if self.kind == "chat" else "call"
        return self._memory_context() | {
            "supervisor_id": self.supervisor_id.id,
            "source_run_id": self.id,
            "source": "outside" if is_doubted else source,
            "state": "proposed" if is_doubted else "confirmed",
        }

    def _prompt_notes(self, text: str) -> list[str]:
        notes, run = super()._prompt_notes(text), self.sudo()
        room = int(run.env["ir.config_parameter"].get_param(PROMPT_PARAMETER, PROMPT_CHARACTERS))
        if room <= 0 or not run._may_recall():
            return notes
        memories, partitions = run._acting_env()["ai.memory"], run._memory_partitions()
        scores = memories._ranked(text, partitions, MAX_RELEVANT) if text.strip() else {}
        least = MIN_RELEVANCE * max(scores.values(), default=0)
        relevant = memories._readable(key for key, score in scores.items() if score >= least)
        standing = memories._standing(partitions, MAX_STANDING)
        # Preferences have first call on half of the room, and get what the relevant memories leave.
        chosen = _fitting(_fitting(standing, room // 2) | relevant | standing, room)
        self.env["ai.memory.use"]._note(run, chosen, "used")
        parts = ((STANDING_NOTE, chosen & standing), (RELEVANT_NOTE, chosen - standing))
        return notes + [note + fenced([memory._entry() for memory in part]) for note, part in parts if part]

    def _may_recall(self) -> bool:
        """Whoever may not search memory gets none in the prompt either."""
        tool = self.env["ai.toolbox"]._tool_named("memory_search")
        rules = self.env["ai.approval.rule"].search([("tool", "=", tool.name)])
        policies = [*rules.mapped("policy"), self.env["ai.capability"]._named(tool.capability).policy]
        return "deny" not in policies and self._gate()._holds(self, tool)

    def _chat_extras(self) -> dict[str, Any]:
        extras, run = super()._chat_extras(), self.sudo()
        uses = run.memory_use_ids + run._delegates().memory_use_ids
        if not uses:
            return extras
        readable = uses.memory_id.filtered("active").with_env(run._acting_env())._filtered_access("read")
        met = {kind: readable & own.memory_id.with_env(readable.env) for kind, own in uses.grouped("kind").items()}
        links = readable.env["ai.memory.link"]
        if "link" in met:
            links = links.search([("source_id", "in", met["link"].ids), ("is_proposed", "=", True)])
        shown = {
            "used": [_card(memory) for memory in met.get("used", ())],
            "saved": [_card(memory) for memory in met.get("saved", ())],
            "to_forget": [_card(memory) for memory in met.get("forget", ()) if memory.forget_proposed],
            "to_link": [
                {"id": link.id, "content": f"{link.source_id.content} → {link.relation} → {link.target_id.content}"}
                for link in links
            ],
        }
        return {**extras, "memory": any(shown.values()) and shown}

    @hook("ended")
    def _forget_refused_secrets(self) -> None:
        if self.kind == "chat" and any(step.tool in MEMORY_TOOLS and step.state != "ok" for step in self.step_ids):
            self.turn_ids._forget_refused_secrets()

    def _forget(self, memories: models.Model) -> None:
        """Take these memories' texts out of what this run has kept."""
        eraser = Eraser(memories.mapped("content"), memories.ids)
        # A plan that goes on builds its next steps from its earlier results.
        for step in () if self.state in OPEN_STATES else self.step_ids:
            kept = {name: json.loads(step[name]) for name in ("arguments", "result", "masked_result") if step[name]}
            if (erased := eraser.from_value(kept)) != kept:
                step.write({name: json.dumps(value) for name, value in erased.items()})
        self.turn_ids._forget(eraser)


def _fitting(memories: models.Model, room: int) -> models.Model:
    """In order, those for which there is room."""
    kept = []
    for memory in memories:
        if (size := len(fenced(memory._entry()))) <= room:
            kept.append(memory.id)
            room -= size
    return memories.browse(kept)


def _card(memory: models.Model) -> dict[str, Any]:
    """All that a person would confirm: the text, who would get it, and what it would replace."""
    return memory._entry() | {
        "is_proposed": memory.state == "proposed",
        "is_standing": memory.is_standing,
        "replaces": memory.replaces_id._filtered_access("read").content,
    }
