from typing import Any

from odoo import api, fields, models

from .... import compat


class AiAssistant(models.Model):
    _name = "ai.assistant"
    _inherit = ["ai.checked"]
    _description = "AI Assistant"
    _order = "sequence, id"

    name = fields.Char(required=True, translate=True)
    active = fields.Boolean(default=True)
    sequence = fields.Integer(default=10)
    instructions = fields.Text(help="Added to every prompt: the assistant's role, tone and house rules.")
    company_id = fields.Many2one("res.company", help="Leave empty to serve every company.")
    group_ids = fields.Many2many("res.groups", string="Available To", help="Leave empty for all AI users.")
    capability_ids = fields.Many2many(
        "ai.capability",
        string="Capabilities",
        default=lambda self: self.env["ai.capability"].search([("code", "in", ["ask", "read", "write"])]),
        help="The most that this assistant may do. It never has more rights than the user it acts for.",
    )

    @api.model
    def call_tool(self, name: str, arguments: dict[str, Any] | None = None) -> dict[str, Any]:
        """The gate, as the calling user in an attended call. On an assistant, its capabilities cap the call."""
        return vars(self.env["ai.run"]._call_now(name, {} if arguments is None else arguments, assistant_id=self.id))

    def _is_open_to(self, user: models.Model) -> bool:
        self.ensure_one()
        in_company = not self.company_id or self.company_id.id in user._get_company_ids()
        in_group = not self.group_ids or not set(self.group_ids.ids).isdisjoint(compat.group_ids_of(user))
        return self.active and (user._is_superuser() or (in_company and in_group))
