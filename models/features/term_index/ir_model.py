from odoo import models
from odoo.tools import SQL


class IrModel(models.Model):
    _inherit = "ir.model"

    def _drop_table(self) -> bool:
        """On uninstalling. Odoo takes it that an abstract model has no table, and an index does."""
        for index in (self.env.get(name) for name in self.mapped("model")):
            if getattr(index, "_entry_table", None):
                self.env.cr.execute(SQL("DROP TABLE IF EXISTS %s", SQL.identifier(index._table)))
        return super()._drop_table()
