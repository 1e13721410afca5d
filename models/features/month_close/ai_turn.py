"""With no model to fill in a skill's inputs, the month comes from the message, and a statement from its file."""

from typing import Any

from odoo import fields, models

from ....lib.invoice.periods import month_in

_MONTH_SKILLS, _STATEMENT_SKILL = ("month_end_close", "month_end_entries"), "supplier_statement"


class AiTurn(models.Model):
    _inherit = "ai.turn"

    def _call_for_inputs(self, skill: models.Model) -> dict[str, Any] | None:
        inputs: dict[str, Any]
        if skill.code in _MONTH_SKILLS:
            month = month_in(self.text or "", fields.Date.context_today(self.run_id._acting_env().user))
            inputs = {"month": f"{month:%Y-%m}"} if month else {}
        elif skill.code == _STATEMENT_SKILL and len(files := self.file_ids or self._unused_earlier_files()[:1]) == 1:
            inputs = {"attachment_id": files.id}
        else:
            return super()._call_for_inputs(skill)
        return {"tool": "use_skill", "arguments": {"code": skill.code, "inputs": inputs}}
