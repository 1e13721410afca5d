from typing import Any

from odoo import models


class AiSkillType(models.AbstractModel):
    """A type of skill is a model `ai.skill.type.<type>` that inherits this one, and a choice of `skill_type`.

    The skill that its methods get may be a published version in memory: `skill._origin` is the record.
    """

    _name = "ai.skill.type"
    _description = "AI Skill Type"

    def _check(self, skill: models.Model) -> None:
        """Refuse to save what is wrong. What is only unfinished may be saved."""

    def _check_complete(self, skill: models.Model) -> None:
        """Refuse to publish or try what is unfinished."""

    def _missing_service(self, skill: models.Model) -> str | None:
        """Why it can't run here, if its service is not connected. A plan then goes on without it."""
        return None

    def _result(self, skill: models.Model, inputs: dict[str, Any]) -> dict[str, Any]:
        """Execute it, and give at least `output`. It runs in no savepoint, and again after each `Suspended`."""
        raise NotImplementedError


class AiSkillTypeInstructions(models.AbstractModel):
    _name = "ai.skill.type.instructions"
    _inherit = ["ai.skill.type"]
    _description = "AI Skill Type: Instructions"
