from dataclasses import replace
from typing import Any

from odoo import models

from ...core.runs.calls import current_call
from ..sandbox.ai_sandbox import ScriptResult


class AiSandbox(models.AbstractModel):
    _inherit = "ai.sandbox"

    def _run(self, key: str, *arguments: Any, **options: Any) -> ScriptResult:
        result = super()._run(key, *arguments, **options)
        notes = []
        for widget in self.env["ai.widget"]._made_by(current_call.get().run, key):
            notes += [self.env._("“%s” is shown under the answer.", widget.title), widget._why_incomplete()]
        return replace(result, notes=[*result.notes, *filter(None, notes)])
