from typing import Annotated, Any

from odoo import models

from ....lib.message import _lt
from ....lib.toolspec import tool
from ...core.records.access_scope import AccessScope

MAX_PASSAGES = 20


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("read", label=_lt("Searching company documents"))
    def _search_documents(
        self,
        query: Annotated[str, "Key words, in the language that the document is likely in."],
        limit: Annotated[int, f"At most {MAX_PASSAGES}.", {"minimum": 1}] = 5,
    ) -> list[dict[str, Any]]:
        """Find passages in the company's policies, manuals and contracts, best first. Follow each statement that you
        take from a passage with its `cite`."""
        documents = self.env["ai.document"]
        if documents._is_closed():
            raise AccessScope(self.env, "read").refusal(documents._name)
        return [passage._entry() for passage in documents._best_passages(query, min(limit, MAX_PASSAGES))]
