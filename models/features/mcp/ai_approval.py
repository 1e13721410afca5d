from odoo import models
from odoo.exceptions import AccessError
from odoo.http import request


class AiApproval(models.Model):
    _inherit = "ai.approval"

    def _lock_pending(self) -> models.Model:
        pending = super()._lock_pending()
        # The client's API key would also open Odoo's RPC, but never a session.
        if "mcp" in pending.mapped("origin") and not (request and request.session.uid == self.env.uid):
            raise AccessError(
                self.env._("Only a person who is signed in to Odoo can decide on an MCP client's request.")
            )
        return pending
