from typing import Any

from odoo import api, fields, models
from odoo.exceptions import AccessError, UserError, ValidationError

from ....lib.message import translated
from ....lib.runners.sandbox import container
from ....lib.runners.sandbox.job import EngineUnavailable, Job, Limits, parse_hosts
from .ai_sandbox import DEFAULT_IMAGE

MAX_SECONDS = 600
MEGABYTES = range(64, 65_536 + 1)
# Someone waits for the test in a web request.
TEST_LIMITS = Limits(seconds=15)


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_sandbox_address = fields.Char("Docker Engine", config_parameter="ai_skills.sandbox_address")
    ai_skills_sandbox_image = fields.Char(
        "Sandbox Image", default=DEFAULT_IMAGE, config_parameter="ai_skills.sandbox_image"
    )
    ai_skills_sandbox_seconds = fields.Integer(
        "Seconds a Script", default=Limits.seconds, config_parameter="ai_skills.sandbox_seconds"
    )
    ai_skills_sandbox_megabytes = fields.Integer(
        "Megabytes a Script", default=Limits.megabytes, config_parameter="ai_skills.sandbox_megabytes"
    )
    ai_skills_sandbox_hosts = fields.Char("Allowed Download Hosts", config_parameter="ai_skills.sandbox_hosts")

    @api.constrains("ai_skills_sandbox_address", "ai_skills_sandbox_seconds", "ai_skills_sandbox_megabytes")
    def _check_ai_skills_sandbox(self) -> None:
        for settings in self:
            if not (settings.ai_skills_sandbox_address or "unix:///").strip().startswith("unix:///"):
                raise ValidationError(
                    self.env._("The Docker engine must be on this machine, at an address like unix:///run/docker.sock.")
                )
            if not 1 <= settings.ai_skills_sandbox_seconds <= MAX_SECONDS:
                raise ValidationError(self.env._("A script gets from 1 to %s seconds.", MAX_SECONDS))
            if settings.ai_skills_sandbox_megabytes not in MEGABYTES:
                raise ValidationError(
                    self.env._("A script gets from %(least)s to %(most)s MB.", least=MEGABYTES[0], most=MEGABYTES[-1])
                )

    def set_values(self) -> None:
        try:
            self.ai_skills_sandbox_hosts = ", ".join(parse_hosts(self.ai_skills_sandbox_hosts or "")) or False
        except ValueError as error:
            raise ValidationError(self.env._("Allowed download hosts: %s.", translated(self.env._, error))) from error
        return super().set_values()

    def action_ai_skills_test_sandbox(self) -> dict[str, Any]:
        """With the saved settings."""
        if not self.env.is_system():
            raise AccessError(self.env._("Only an administrator can test the sandbox."))
        sandbox = self.env["ai.sandbox"]
        try:
            outcome = container.run(
                sandbox._engine(), Job("python", "import sys; print(sys.version.split()[0])"), TEST_LIMITS
            )
        except EngineUnavailable as error:
            raise sandbox._does_not_work(error) from error
        if outcome.status != 0:
            why = outcome.errors.strip() or sandbox._why_failed(outcome, TEST_LIMITS)
            raise UserError(self.env._("The container started, but Python did not run in it. %s", why))
        message = self.env._("The sandbox works, with Python %s.", outcome.output.strip())
        return {
            "type": "ir.actions.client",
            "tag": "display_notification",
            "params": {"message": message, "type": "success"},
        }
