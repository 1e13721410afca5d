from odoo import api, fields, models
from odoo.exceptions import UserError

from .... import compat
from ...core.runs.calls import MissingCredential, Refusal


class AiCredential(models.Model):
    _inherit = "ai.credential"

    sign_in_group_id = fields.Many2one(
        "res.groups",
        "Usable By",
        default=lambda self: self.env.ref("account.group_account_invoice"),
        help="The assistant's browser signs in with it for the members of this group, and for nobody else.",
    )

    @api.model
    def _for_signing_in(self, origin: str, name: str | None) -> models.Model:
        """The environment's user's and company's, with the superuser's rights."""
        here = [("kind", "=", "login"), ("host", "=", origin), ("company_id", "in", [False, self.env.company.id])]
        stored = self.sudo().search(here)
        groups = compat.group_ids_of(self.env.user)
        usable = stored.filtered(lambda credential: credential.sign_in_group_id.id in groups)
        if stored and not usable:
            raise Refusal(self.env._("%(user)s may not sign in to %(host)s.", user=self.env.user.name, host=origin))
        chosen = usable.filtered(lambda credential: credential.name == name)
        chosen = chosen if name else usable.filtered("company_id") or usable
        if usable and len(chosen) != 1:
            raise UserError(self.env._("Name the account to sign in with: %s.", ", ".join(usable.mapped("name"))))
        if chosen and chosen._secret("secret"):
            return chosen
        window = {"type": "ir.actions.act_window", "res_model": self._name, "views": [[False, "form"]]}
        defaults = {"default_kind": "login", "default_host": origin, "default_name": origin.partition("://")[2]}
        raise MissingCredential(
            self.env._("Signing in to %s needs a stored user name and password.", origin),
            {**window, "res_id": chosen.id, "context": defaults},
        )
