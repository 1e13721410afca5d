from typing import Any

from odoo import api, models

from .ai_produced_file import UNINDEXED


class IrAttachment(models.Model):
    _inherit = "ir.attachment"

    @api.model
    def _index(self, *arguments: Any, **options: Any) -> str | None:
        """Odoo would copy a produced table into the database, which takes longer than the script."""
        return None if self.env.context.get(UNINDEXED) else super()._index(*arguments, **options)
