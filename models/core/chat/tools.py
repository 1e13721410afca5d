from odoo import models
from odoo.exceptions import UserError

from ....lib.message import _lt
from ....lib.toolspec import tool
from ..runs.ai_toolbox import nearest
from ..runs.calls import current_call


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("ask", label=_lt("Loading tools"), offered=False, needs_chat=True, trusted_result=True)
    def _load_tools(self, names: list[str]) -> dict[str, list[str]]:
        """Load any of these tools, and call them after that:"""
        # The call in the transcript is all it takes: see lib/chat/toolset.py, which also adds the names.
        offered = [tool.name for tool in self.env["ai.gate"]._offered_tools(current_call.get().run)]
        if unknown := [name[:80] for name in names if name not in offered]:
            raise UserError(
                self.env._(
                    "You have no tool named %(name)s. Nearest: %(nearest)s.",
                    name=unknown[0],
                    nearest=nearest(unknown[0], offered),
                )
            )
        return {"loaded": names}
