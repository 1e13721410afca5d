from uuid import uuid4

from odoo import api, fields, models
from odoo.exceptions import UserError, ValidationError
from odoo.tools import ormcache

from .... import compat

POLICIES = [("allow", "Allow"), ("ask", "Ask"), ("deny", "Deny")]


class AiCapability(models.Model):
    _name = "ai.capability"
    _inherit = ["ai.checked"]
    _description = "AI Capability"
    _order = "sequence, id"

    name = fields.Char(required=True, translate=True)
    code = fields.Char(required=True, help="The name by which tools ask for this capability.")
    description = fields.Text(translate=True)
    sequence = fields.Integer(default=10)
    group_ids = fields.Many2many("res.groups", string="Held By", help="With no group, nobody holds it.")
    policy = fields.Selection(
        POLICIES,
        required=True,
        default="ask",
        help="Allow runs a tool at once, Ask waits for a person's approval, and Deny refuses it.",
    )
    may_remember = fields.Boolean(
        "Offer “Always Allow”", help="Users may stop being asked for a tool. Sensitive actions keep asking."
    )
    # The key of the cached rulebook and catalogue. The gate reads this row anyway, so a busy worker follows a change
    # from its next transaction on, where a cleared registry cache would reach it only with its next job.
    rules_stamp = fields.Char(default=lambda self: uuid4().hex, groups=fields.NO_ACCESS, copy=False)

    _code_unique = compat.Constraint("UNIQUE (code)", "Another capability has this code.")

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        self._check_storable(vals_list)
        codes = [values.get("code") for values in vals_list]
        if not all(codes) or len(set(codes)) < len(codes) or self.search_count([("code", "in", codes)]):
            raise ValidationError(self.env._("Each capability needs a code of its own."))
        self.env.registry.clear_cache()
        return super().create(vals_list)

    def write(self, vals: dict) -> bool:
        if "code" in vals and self.mapped("code") != [vals["code"]]:
            raise UserError(self.env._("A capability keeps its code, since tools name it."))
        written = super().write(vals)
        self.env.registry.clear_cache()
        return written

    def unlink(self) -> bool:
        self.env.registry.clear_cache()
        return super().unlink()

    @api.model
    def _named(self, code: str) -> models.Model:
        return self.sudo().browse(self._ids_by_code().get(code, ()))

    @ormcache()
    def _ids_by_code(self) -> dict[str, int]:
        return {capability.code: capability.id for capability in self.sudo().search([])}

    def _is_held_by(self, user: models.Model) -> bool:
        return bool(self) and (user._is_superuser() or not self._holders().isdisjoint(compat.group_ids_of(user)))

    @ormcache("self.id")
    def _holders(self) -> frozenset[int]:
        return frozenset(self.sudo().group_ids.ids)

    @api.model
    def _renew_rules_stamp(self) -> None:
        self.flush_model(["rules_stamp"])
        self.env.cr.execute("UPDATE ai_capability SET rules_stamp = %s", [uuid4().hex])
        self.invalidate_model(["rules_stamp"])
