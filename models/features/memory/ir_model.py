from odoo import models


class IrModel(models.Model):
    _inherit = "ir.model"

    def _drop_table(self) -> bool:
        """On uninstalling. Odoo takes it that an abstract model has no table, and this one does."""
        if "ai.memory.vectors" in self.mapped("model"):
            self.env.cr.execute("DROP TABLE IF EXISTS ai_memory_vectors")
        return super()._drop_table()
