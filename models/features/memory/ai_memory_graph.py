from typing import Any

from odoo import api, models
from odoo.tools import SQL

MAX_NODES, MAX_LINKS, MAX_FOUND = 20_000, 60_000, 100
LABEL_CHARACTERS = 120


class AiMemory(models.Model):
    """What the graph screen calls. Both methods see what the record rules let the caller see."""

    _inherit = "ai.memory"

    @api.model
    def get_graph(self) -> dict[str, Any]:
        """The newest memories as [id, label, subject, type], and their links as [source, target, relation]."""
        in_use = [("state", "=", "confirmed"), ("active", "=", True)]
        columns = SQL("id, left(content, %s), coalesce(subject, ''), memory_type", LABEL_CHARACTERS)
        visible = self._search(in_use, order="id desc", limit=MAX_NODES)
        self.flush_model()
        nodes = self.env.execute_query(
            SQL("SELECT %s FROM ai_memory WHERE id IN %s ORDER BY id", columns, visible.subselect())
        )
        links = self.env["ai.memory.link"]._search([("is_proposed", "=", False)], order="id desc", limit=MAX_LINKS)
        ends = [SQL.identifier(links.table, name) for name in ("source_id", "target_id", "relation")]
        self.env["ai.memory.link"].flush_model()
        return {
            "nodes": nodes,
            "links": self.env.execute_query(links.select(*ends)),
            "total": self.search_count(in_use),
        }

    @api.model
    def search_graph(self, query: str) -> list[int]:
        visible = [("id", "in", self._search([])), ("shelf", "!=", False)]
        partitions = [partition for (partition,) in self.sudo()._read_group(visible, ["shelf"])]
        return list(self._readable(self._ranked(str(query), partitions, MAX_FOUND, words_only=True)).ids)
