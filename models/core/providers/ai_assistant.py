from odoo import fields, models


class AiAssistant(models.Model):
    _inherit = "ai.assistant"

    provider_id = fields.Many2one("ai.provider", ondelete="restrict", help="Leave empty for the first provider.")

    def _provider(self) -> models.Model:
        """With the superuser's rights, or empty. No other stands in for an archived one: it was chosen for a reason."""
        chosen = self.sudo().provider_id
        return chosen.filtered(lambda provider: provider.active and provider.model) if chosen else chosen._first()
