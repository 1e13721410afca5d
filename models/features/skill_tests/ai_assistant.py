from odoo import models

from .dry_run import current_dry_run


class AiAssistant(models.Model):
    _inherit = "ai.assistant"

    def _provider(self) -> models.Model:
        """The provider under test. A sub-agent keeps one that was chosen for it."""
        dry_run = current_dry_run.get()
        if dry_run and dry_run.provider and (self == dry_run.run.assistant_id or not self.sudo().provider_id):
            return dry_run.provider
        return super()._provider()
