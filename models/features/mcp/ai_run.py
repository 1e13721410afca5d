from datetime import timedelta

from odoo import api, fields, models
from odoo.tools.sql import create_index

# A client tells us of no conversation, so its calls of this long ago count as one.
SAME_CONVERSATION = timedelta(hours=1)


class AiRun(models.Model):
    _inherit = "ai.run"

    origin = fields.Selection(selection_add=[("mcp", "MCP client")], ondelete={"mcp": "cascade"})

    def init(self) -> None:
        super().init()
        create_index(self.env.cr, "ai_run_mcp_index", self._table, ["user_id", "create_date"], where="origin = 'mcp'")

    @api.model
    def _mcp_calls(self, user_id: int) -> list:
        """The domain of a client's own calls, without the runs that those have made."""
        own = [("kind", "=", "tool"), ("work_item_id", "=", False)]
        return [("user_id", "=", user_id), ("origin", "=", "mcp"), *own]

    @api.model
    def _mcp_calls_in_a_minute(self, user_id: int) -> int:
        since = fields.Datetime.now() - timedelta(minutes=1)
        return int(self.sudo().search_count([*self._mcp_calls(user_id), ("create_date", ">", since)]))

    def _is_lone_call(self) -> bool:
        return super()._is_lone_call() or (self.origin == "mcp" and self.kind == "tool" and self.tool != "use_skill")

    def _has_read_outside_content(self) -> bool:
        if self.origin != "mcp" or not self._is_lone_call():
            return super()._has_read_outside_content()
        since = fields.Datetime.now() - SAME_CONVERSATION
        recent = [("user_id", "=", self.user_id.id), ("origin", "=", "mcp"), ("create_date", ">", since)]
        return self.search(recent)._any_read_outside_content()
