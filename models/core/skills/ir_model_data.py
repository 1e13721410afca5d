from collections.abc import Collection

from odoo import api, models


class IrModelData(models.Model):
    _inherit = "ir.model.data"

    @api.model
    def _process_end(self, modules: Collection[str]) -> bool:
        """Odoo calls this once after any addons were installed or upgraded, when all their tools are loaded."""
        done = super()._process_end(modules)
        if modules:
            self.env["ai.skill"]._sync_factory()
        return done
