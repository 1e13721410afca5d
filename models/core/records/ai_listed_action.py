from odoo import api, fields, models
from odoo.exceptions import ValidationError

from .access_scope import AccessScope

TAGS = ("sends_communication", "spends_money", "deletes_data", "writes_external")


class AiListedAction(models.Model):
    _name = "ai.listed.action"
    _inherit = ["ai.checked"]
    _description = "Action That the AI May Call"
    _order = "model_id, method"

    name = fields.Char(required=True, help="What approvers read, such as “Confirm the invoice”.")
    model_id = fields.Many2one("ir.model", required=True, ondelete="cascade")
    method = fields.Char(required=True, help="The method behind a button, such as action_post.")
    is_allowed = fields.Boolean("Allowed", default=True, help="The capability “Run Actions” must allow it too.")
    sends_communication = fields.Boolean("Sends Messages")
    spends_money = fields.Boolean()
    deletes_data = fields.Boolean()
    writes_external = fields.Boolean("Writes to Outside Services")

    @api.constrains("model_id", "method")
    def _check_method(self) -> None:
        for action in self.sudo():
            model = self.env[action.model_id.model]
            if not AccessScope(self.env, "write").has_model(model):
                raise ValidationError(self.env._("%s is closed to the AI.", action.model_id.name))
            # The ORM's own methods, such as copy and unlink, would be a way round the write tools.
            is_general = action.method.startswith("_") or hasattr(self.env["base"], action.method)
            if is_general or not callable(getattr(type(model), action.method, None)):
                # With those that this administrator can't press.
                form, _view = model.sudo()._get_view(view_type="form")
                buttons = form.xpath("//header//button[@type='object'][@string]")
                raise ValidationError(
                    self.env._(
                        "%(model)s has no button method %(method)s. Its form has: %(buttons)s.",
                        model=model._name,
                        method=action.method,
                        buttons=", ".join({f"{one.get('name')} ({one.get('string')})": 0 for one in buttons}) or "-",
                    )
                )

    def _tags(self) -> list[str]:
        return [tag for tag in TAGS if any(self.mapped(tag))]
