from typing import Annotated, Any, Literal

from odoo import models

from ....lib.message import _lt
from ....lib.toolspec import Id, tool
from ...core.runs.calls import current_call

MemoryType = Literal["working", "episodic", "semantic", "archive"]
Scope = Literal["user", "agent", "run", "company", "system"]
TEXTS = ("content", "subject", "query", "relation")
TYPE_HELP = "semantic (default): a lasting fact. episodic: an event. working: a note for today. archive: rarely needed."
SCOPE_HELP = (
    "user (default): this user's. agent: this user's, with this assistant only. run: this conversation only. "
    "company, system: everyone's, for administrators who ask for that."
)
WAITING = "This takes effect once a person has confirmed it, because outside content was read. Say so."
SIMILAR = "If the new memory makes a similar one outdated, save it again with that one's id as replaces."


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("ask", label=_lt("Searching memory"), unrecorded=TEXTS, trusted_result=True)
    def _memory_search(
        self,
        query: Annotated[str, "Names and key words, in the language that the memory is likely in."],
        limit: Annotated[int, {"minimum": 1, "maximum": 100}] = 10,
        memory_type: Annotated[MemoryType | None, "The archive is searched only if it is named here."] = None,
        scope: Scope | None = None,
    ) -> list[dict[str, Any]]:
        """Find what is remembered from earlier conversations, best match first."""
        run, memories = current_call.get().run, self.env["ai.memory"]
        found = memories._readable(memories._ranked(query, run._memory_partitions(memory_type, scope), limit))
        self.env["ai.memory.use"]._note(run, found, "used")
        return [memory._entry() for memory in found]

    @tool("ask", label=_lt("Remembering"), writes=True, unrecorded=TEXTS, trusted_result=True)
    def _memory_save(
        self,
        content: Annotated[str, "One fact that stands on its own, in at most 4,000 characters."],
        memory_type: Annotated[MemoryType | None, TYPE_HELP] = None,
        scope: Annotated[Scope | None, SCOPE_HELP] = None,
        subject: Annotated[str | None, "Who or what it is about, such as a vendor's name."] = None,
        replaces: Annotated[int | None, "The id of a memory that this one makes outdated."] = None,
        standing: Annotated[bool | None, "True for a preference that applies to every answer."] = None,
    ) -> dict[str, Any]:
        """Remember a fact or preference for later conversations. Never a secret, or what Odoo's records hold."""
        run, memories, uses = current_call.get().run, self.env["ai.memory"], self.env["ai.memory.use"]
        options = {"memory_type": memory_type, "scope": scope, "subject": subject, "is_standing": standing}
        given = {"content": content} | {name: value for name, value in options.items() if value is not None}
        origin, replaced = run._memory_origin(), memories._with_id(replaces) if replaces else memories
        memory = memories._save(given, origin, replaced)
        similar = memory._similar(run._memory_partitions())
        is_new = memory.source_run_id == run
        uses._note(run, memory, "saved" if is_new else "shown")
        uses._note(run, similar, "shown")
        result: dict[str, Any] = {"id": memory.id}
        if to_forget := replaced.exists().filtered("forget_proposed"):
            uses._note(run, to_forget, "forget")
        if memory.state == "proposed" or to_forget:
            result["waiting"] = WAITING
        if similar := similar - replaced:
            result.update(similar=[other._entry() for other in similar], hint=SIMILAR)
        return result

    @tool("ask", label=_lt("Forgetting"), writes=True, unrecorded=TEXTS, trusted_result=True)
    def _memory_forget(self, id: Id) -> dict[str, Any]:
        """Delete a memory for good, with its earlier versions."""
        run, memory = current_call.get().run, self.env["ai.memory"]._with_id(id)
        memory._check_may_change()
        if memory.state == "confirmed" and run._has_read_outside_content():
            memory._check_is_current()
            memory.sudo().forget_proposed = True
            self.env["ai.memory.use"]._note(run, memory, "forget")
            return {"id": id, "waiting": WAITING}
        self.env["ai.memory.use"]._note(run, memory, "shown")
        memory.unlink()
        return {"id": id}

    @tool("ask", label=_lt("Linking memories"), writes=True, unrecorded=TEXTS, trusted_result=True)
    def _memory_link(
        self,
        source_id: Id,
        target_id: Id,
        relation: Annotated[str, "A word or two, such as follows, explains or contradicts."],
    ) -> dict[str, Any]:
        """Link two memories, so that a search which finds one also finds the other."""
        run = current_call.get().run
        values = {"source_id": source_id, "target_id": target_id, "relation": relation}
        link = self.env["ai.memory.link"].create({**values, "is_proposed": run._has_read_outside_content()})
        if not link.is_proposed:
            return {"link_id": link.id}
        self.env["ai.memory.use"]._note(run, link.source_id, "link")
        return {"link_id": link.id, "waiting": WAITING}
