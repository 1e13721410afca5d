from typing import Any

from odoo import models

from .effects import is_rehearsal


class IrActionsServer(models.Model):
    _inherit = "ir.actions.server"

    def run(self) -> Any:
        """An automation may call a webhook, which no rollback takes back, so none runs for a request's card."""
        return False if is_rehearsal.get() else super().run()
