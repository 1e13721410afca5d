from collections import Counter
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import ValidationError

from .ai_skill import CODE


class AiSkillPart(models.AbstractModel):
    """An input or a step. Changing one is an edit of its skill."""

    _name = "ai.skill.part"
    _inherit = ["ai.checked"]
    _description = "Part of an AI Skill"
    _order = "sequence, id"

    skill_id = fields.Many2one("ai.skill", required=True, index=True, ondelete="cascade")
    sequence = fields.Integer(default=10)
    name = fields.Char(required=True)

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        for values in vals_list:
            self._check_name(values.get("name"))
        added = Counter(values.get("skill_id") for values in vals_list)
        self._check_count(max(added.values(), default=0))
        parts = super().create(vals_list)
        parts.skill_id._after_edit()
        return parts

    def write(self, vals: dict) -> bool:
        if "name" in vals:
            self._check_name(vals["name"])
        earlier = self.skill_id
        written = super().write(vals)
        (earlier | self.skill_id)._after_edit()
        return written

    def unlink(self) -> bool:
        skills = self.skill_id
        deleted = super().unlink()
        skills._after_edit()
        return deleted

    @api.constrains("skill_id")
    def _check_counts(self) -> None:
        for _skill, count in self._read_group([("skill_id", "in", self.skill_id.ids)], ["skill_id"], ["__count"]):
            self._check_count(count)

    def _check_count(self, count: int) -> None:
        """Refuse more of this kind of part than one skill may have."""
        raise NotImplementedError

    def _check_name(self, name: Any) -> None:
        if not CODE.fullmatch(str(name or "")) or len(name) > 64:
            raise ValidationError(
                self.env._("The name of an input or step starts with a letter and holds up to 64 of a-z, 0-9 and _.")
            )

    def _content_fields(self) -> list[str]:
        return ["name"]
