from odoo import api, models

from .... import compat
from ....lib.search import bm25

MAX_QUERY_CHARACTERS = 10_000


class AiDocument(models.Model):
    _inherit = "ai.document"

    @api.model
    def _searchable(self) -> list:
        """The domain of what the caller may find. Administrators keep all documents, but groups bind them too."""
        groups = list(compat.group_ids_of(self.env.user))
        companies = [False, *self.env.companies.ids]
        audience = ["|", ("group_ids", "=", False), ("group_ids", "in", groups), ("company_id", "in", companies)]
        return [("active", "=", True), *audience]

    @api.model
    def _is_closed(self) -> bool:
        """Whether Closed Data keeps the documents from the AI."""
        parts = {(self._name, None), (self._name, "name"), (self._name, "datas")}
        parts |= {("ai.document.passage", None), ("ai.document.passage", "text")}
        return not parts.isdisjoint(self.env["ai.closure"]._closed("read"))

    @api.model
    def _best_passages(self, query: str, limit: int) -> models.Model:
        """Best first, with the superuser's rights."""
        passages, domain = self.env["ai.document.passage"].sudo(), self._searchable()
        groups = self._read_group(domain, ["partition"], ["passage_count:sum", "id:array_agg"])
        sizes = {partition: size for partition, size, _ids in groups if size}
        if not sizes:
            return passages
        by_word = self.env["ai.document.index"]._scores_by_word(query[:MAX_QUERY_CHARACTERS], sizes)
        found = passages.browse(bm25.best(bm25.summed(by_word), limit))
        # The partitions have chosen them, and the record rules have the last word.
        readable = {key for _partition, _size, ids in groups for key in ids}
        return found.filtered(lambda passage: passage.document_id.id in readable)

    def _citation(self, page: int, section: str | None) -> str:
        if self.has_pages:
            return self.env._("%(document)s, p. %(page)s", document=self.name, page=page)
        return f"{self.name}, {section}" if section else self.name
