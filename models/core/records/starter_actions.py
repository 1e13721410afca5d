"""Lists the usual buttons of the apps that are installed, switched off, for an administrator to allow."""

from odoo import models

from ....lib.message import _lt, translated

# For a model: a method, what it does, and a name. One that spends money always asks.
STARTERS = {
    "account.move": ("action_post", "spends_money", _lt("Post the invoice or entry")),
    "sale.order": ("action_confirm", "sends_communication", _lt("Confirm the quotation")),
    "purchase.order": ("button_confirm", "spends_money", _lt("Confirm the purchase order")),
}
# The models whose buttons have been listed, so that one which was deleted stays so.
LISTED = "ai_skills.starter_actions"


class AiListedAction(models.Model):
    _inherit = "ai.listed.action"

    def _register_hook(self) -> None:
        """Odoo calls this after installing any addon, also one that this one does not depend on."""
        if self.pool.updated_modules:
            self.with_context(lang=self.env.company.partner_id.lang)._add_starters()
        return super()._register_hook()

    def _add_starters(self) -> None:
        parameters = self.env["ir.config_parameter"]
        before = (parameters.get_param(LISTED) or "").split()
        installed = [model for model in STARTERS if model in self.env]
        for model in installed:
            method, tag, name = STARTERS[model]
            values = {"model_id": self.env["ir.model"]._get_id(model), "method": method}
            is_listed = model in before or self.search_count([(key, "=", value) for key, value in values.items()])
            if not is_listed and (model, None) not in self.env["ai.closure"]._closed("write"):
                self.create({**values, "name": translated(self.env._, name), tag: True, "is_allowed": False})
        parameters.set_param(LISTED, " ".join(installed))
