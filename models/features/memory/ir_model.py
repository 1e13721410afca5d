from odoo import models
from odoo.tools import SQL


class IrModel(models.Model):
    _inherit = "ir.model"

    def _drop_table(self) -> bool:
        """On uninstalling. Odoo takes it that an abstract model has no table, and these two do."""
        for model in self.filtered(lambda model: model.model in ("ai.memory.index", "ai.memory.vectors")):
            self.env.cr.execute(SQL("DROP TABLE IF EXISTS %s", SQL.identifier(model.model.replace(".", "_"))))
        return super()._drop_table()
