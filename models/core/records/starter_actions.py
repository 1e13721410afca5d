"""Lists the usual buttons of the apps that are installed, switched off, for an administrator to allow."""

from odoo import models

from ....lib.message import _lt, translated

# For a model: a name, the method, and what it does. One that spends money always asks.
STARTERS = {
    "account.move": (_lt("Post the invoice or entry"), "action_post", "spends_money"),
    "sale.order": (_lt("Confirm the quotation"), "action_confirm", "sends_communication"),
    "purchase.order": (_lt("Confirm the purchase order"), "button_confirm", "spends_money"),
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
            name, method, tag = STARTERS[model]
            values = {"model_id": self.env["ir.model"]._get_id(model), "method": method}
            is_listed = model in before or self.search_count([(key, "=", value) for key, value in values.items()])
            if not is_listed and (model, None) not in self.env["ai.closure"]._closed("write"):
                self.create({**values, "name": translated(self.env._, name), tag: True, "is_allowed": False})
        parameters.set_param(LISTED, " ".join(installed))
