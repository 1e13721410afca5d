from odoo import models


class AiMemoryIndex(models.AbstractModel):
    _name = "ai.memory.index"
    _inherit = ["ai.term.index"]
    _description = "AI Memory Index"
    _entry_table, _entry_column = "ai_memory", "memory_id"

    def _add(self, memories: models.Model) -> None:
        if memories := memories.filtered("shelf"):
            texts = [f"{memory.subject or ''} {memory.content}" for memory in memories]
            self._insert(memories.ids, memories.mapped("shelf"), texts)
            self.env["ai.memory.vectors"]._wake()

    def _renew(self, memory: models.Model) -> None:
        self._remove(memory.ids)
        self.env["ai.memory.vectors"]._drop(memory)
        self._add(memory)
