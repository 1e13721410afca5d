import json
from typing import Any

from odoo import models

# Without the tool's name, which would put its schema in every request.
NOTE = "The company's documents, such as its policies, can be searched."


class AiRun(models.Model):
    _inherit = "ai.run"

    def _prompt_notes(self, text: str) -> list[str]:
        notes, documents = super()._prompt_notes(text), self.sudo()._acting_env()["ai.document"]
        has_some = not documents._is_closed() and documents.sudo().search_count(documents._searchable(), limit=1)
        return [*notes, NOTE] if has_some else notes

    def _chat_extras(self) -> dict[str, Any]:
        extras = super()._chat_extras()
        if sources := self.sudo()._document_sources():
            extras["sources"] = [*extras.get("sources", []), *sources]
        return extras

    def _document_sources(self) -> list[dict[str, Any]]:
        """The places that its searches found, whether or not the model has cited them."""
        searches = (step for step in self.step_ids if step.tool == "search_documents" and step.state == "ok")
        entries = [entry for step in searches if step.result for entry in json.loads(step.result)]
        if not entries:
            return []
        documents = self._acting_env()["ai.document"]
        if not documents.has_access("read"):
            return []
        ids = [entry["document_id"] for entry in entries]
        found = documents.search([("id", "in", ids), *documents._searchable()]).grouped("id")
        sources: dict[str, dict[str, Any]] = {}
        for entry in entries:
            if document := found.get(entry["document_id"]):
                page = f"#page={entry['page']}" if document.has_pages else ""
                url = f"/web/content/ai.document/{document.id}/datas?filename_field=file_name{page}"
                label = document._citation(entry["page"], entry["section"])
                sources.setdefault(entry["cite"], {"label": label, "url": url, "text": entry["text"]})
        return list(sources.values())
