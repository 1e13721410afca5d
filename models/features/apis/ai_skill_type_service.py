from collections.abc import Callable
from functools import partial

from odoo import models
from odoo.exceptions import UserError

from ....lib import credentials, http

KINDS = ("api_key", "bearer", "basic", "oauth")


class AiSkillTypeService(models.AbstractModel):
    """What the types that call an outside service share."""

    _name = "ai.skill.type.service"
    _inherit = ["ai.skill.type"]
    _description = "AI Skill Type: Outside Service"

    def _address(self, skill: models.Model) -> str:
        raise NotImplementedError

    def _missing_service(self, skill: models.Model) -> str | None:
        try:
            self._sender(skill)
        except UserError as error:
            return error.args[0]
        return None

    def _credential(self, skill: models.Model) -> models.Model:
        store = self.env["ai.credential"]
        return store._chosen(skill, self._address(skill), KINDS) if skill.requires_authentication else store

    def _sender(self, skill: models.Model) -> Callable[..., http.Response]:
        """It may be called from any thread."""
        private_hosts, credential = self.env["ai.credential"]._private_hosts(), self._credential(skill)
        revealed = credential._revealed() if credential else None
        return partial(credentials.send, credential=revealed, private_hosts=private_hosts)
