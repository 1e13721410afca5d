from odoo import SUPERUSER_ID, api, fields, models

from .... import compat


class AiSandboxJob(models.Model):
    """What a call must find again after a pause. No client reads or writes it."""

    _name = "ai.sandbox.job"
    _description = "AI Sandbox Job"
    _log_access = False

    run_id = fields.Many2one("ai.run", required=True, ondelete="cascade")
    key = fields.Char(required=True)
    new_code = fields.Text(help="The script that a model wrote, as its approval shows it.")
    hosts = fields.Json(help="Those that its approval names.")

    _key_unique = compat.Constraint("UNIQUE (run_id, key)", "A step has one job.")

    @api.model
    def _found(self, run: models.Model, key: str) -> models.Model:
        return self.sudo().search([("run_id", "=", run.id), ("key", "=", key)])

    @api.model
    def _of(self, run: models.Model, key: str) -> models.Model:
        # Without the user's context and personal defaults.
        jobs = self.with_env(self.env(user=SUPERUSER_ID, context={}))
        return self._found(run, key) or jobs.create({"run_id": run.id, "key": key})
