from dataclasses import replace
from typing import Any

from odoo import models

from ....lib import markdown
from ..chat.ai_turn_routing import DIRECT_KEY
from ..runs.calls import Reply


class AiTurn(models.Model):
    _inherit = "ai.turn"

    def _call(self, key: str, name: str, arguments: dict[str, Any]) -> Reply | None:
        """With no model in between, a person reads the outcome: so its reason and tables, and no codes or ids."""
        reply = super()._call(key, name, arguments)
        output = key == DIRECT_KEY and name == "use_skill" and reply and (reply.result or {}).get("output")
        if self.cards or not (isinstance(output, dict) and {"outcome", "reason"} <= output.keys()):
            return reply
        tables = {
            title: [{column: cell for column, cell in row.items() if column not in ("id", "field")} for row in rows]
            for title, rows in output.items()
            if isinstance(rows, list) and all(isinstance(row, dict) for row in rows)
        }
        answer = f"{markdown.escaped(output['reason'])}\n\n{markdown.described(tables)}"
        return replace(reply, result={"output": answer.strip()})
