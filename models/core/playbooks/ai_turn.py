from typing import Any

from odoo import models

from ....lib import markdown

TECHNICAL_KEYS = ("outcome", "reason", "id", "field")


class AiTurn(models.Model):
    _inherit = "ai.turn"

    def _direct_answer(self, result: Any) -> str:
        """Tell a playbook's outcome by its reason and its tables, without codes and ids."""
        output = result.get("output")
        outcomes = self.env["ai.work.item"]._fields["outcome"].get_values(self.env)
        if not (isinstance(output, dict) and output.get("outcome") in outcomes and "reason" in output):
            return super()._direct_answer(result)
        return f"{markdown.escaped(str(output['reason']))}\n\n{markdown.described(_readable(output))}".strip()


def _readable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _readable(part) for key, part in value.items() if key not in TECHNICAL_KEYS}
    return [_readable(part) for part in value] if isinstance(value, list) else value
