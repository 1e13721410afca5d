from typing import Any

from odoo import models

from ...core.records.changes import changeable_record
from .dry_run import current_dry_run


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    def _call_action(self, model: str, id: int, method: str) -> dict[str, Any]:
        """A button may do anything, such as report an invoice to the tax office, so a test presses none."""
        if not current_dry_run.get():
            return super()._call_action(model, id, method)
        changeable_record(self.env, model, id)
        self._listed_action(model, method)
        return {"model": model, "id": id, "note": "This is a test, so the button was not pressed. Go on as if it was."}
