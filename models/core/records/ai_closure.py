from odoo import api, fields, models
from odoo.exceptions import ValidationError
from odoo.tools import ormcache

from .copies import Place, with_copies, with_own_parts


class AiClosure(models.Model):
    _name = "ai.closure"
    _inherit = ["ai.checked"]
    _description = "Data Closed to the AI"
    _rec_name = "model_id"

    model_id = fields.Many2one("ir.model", required=True, ondelete="cascade")
    field_ids = fields.Many2many(
        "ir.model.fields",
        string="Fields",
        domain="[('model_id', '=', model_id)]",
        help="Leave empty to close the whole model.",
    )
    closed_for = fields.Selection(
        [("read", "Reading and changing"), ("write", "Changing")], required=True, default="read"
    )

    @api.onchange("model_id")
    def _onchange_model(self) -> None:
        self.field_ids = self.field_ids.filtered(lambda field: field.model_id == self.model_id)

    @api.constrains("model_id", "field_ids")
    def _check_fields(self) -> None:
        for closure in self:
            if closure.field_ids.model_id - closure.model_id:
                raise ValidationError(self.env._("Choose only fields of %s.", closure.model_id.name))

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        closures = super().create(vals_list)
        self.env.registry.clear_cache()
        return closures

    def write(self, vals: dict) -> bool:
        written = super().write(vals)
        self.env.registry.clear_cache()
        return written

    def unlink(self) -> bool:
        deleted = super().unlink()
        self.env.registry.clear_cache()
        return deleted

    @ormcache("operation")
    def _closed(self, operation: str) -> frozenset[Place]:
        listed = {
            (closure.model_id.model, name)
            for closure in self.sudo().search([("closed_for", "=", operation)])
            for name in closure.field_ids.mapped("name") or [None]
        }
        closed = with_own_parts(self.env, listed)
        return frozenset(with_copies(self.env, closed) if operation == "read" else closed | self._closed("read"))
