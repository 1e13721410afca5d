from typing import Any

from odoo import fields, models

from ....lib.markdown import escaped


class AiDocumentPassage(models.Model):
    """Only code reads and writes it."""

    _name = "ai.document.passage"
    _description = "AI Document Passage"
    _log_access = False

    document_id = fields.Many2one("ai.document", required=True, index=True, ondelete="cascade")
    page = fields.Integer(required=True)
    section = fields.Char()
    text = fields.Text(required=True)

    def _entry(self) -> dict[str, Any]:
        """As a model sees it."""
        document = self.document_id
        label = escaped(document._citation(self.page, self.section))
        return {
            "document": document.name,
            "document_id": document.id,
            "page": self.page,
            "section": self.section or "",
            "text": self.text,
            "cite": f"[{label}](/odoo/ai.document/{document.id})",
        }


class AiDocumentIndex(models.AbstractModel):
    _name = "ai.document.index"
    _inherit = ["ai.term.index"]
    _description = "AI Document Index"
    _entry_table, _entry_column = "ai_document_passage", "passage_id"
    _usual_words = 70
