from dataclasses import asdict
from typing import Any

from odoo import models

from ...core.runs.calls import current_call
from ...runs.preview import Preview


class AiPreviewer(models.AbstractModel):
    _inherit = "ai.previewer"

    def _as_shown(self, preview: Preview, arguments: dict[str, Any]) -> dict[str, Any]:
        """The browser's card masks only what is safe to mask. The usual masks could hide any path and any data."""
        shown, call = super()._as_shown(preview, arguments), current_call.get(None)
        if call and call.tool.capability == "browser":
            shown["changes"] = [asdict(change) for change in preview.changes]
        return shown
