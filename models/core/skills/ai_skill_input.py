from collections import Counter
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import ValidationError

MAX_INPUTS = 300
SCHEMAS: dict[str, dict[str, Any]] = {
    "string": {"type": "string"},
    "integer": {"type": "integer"},
    "number": {"type": "number"},
    "boolean": {"type": "boolean"},
    "date": {"type": "string", "pattern": r"^\d{4}-\d{2}-\d{2}$"},
    "record": {"type": "integer", "minimum": 1, "maximum": 2**31 - 1},
    "array": {"type": "array", "items": {}},
    "object": {"type": "object"},
}


class AiSkillInput(models.Model):
    _name = "ai.skill.input"
    _inherit = ["ai.skill.part"]
    _description = "AI Skill Input"

    type = fields.Selection(
        [
            ("string", "Text"),
            ("integer", "Whole number"),
            ("number", "Number"),
            ("boolean", "Yes or no"),
            ("date", "Date"),
            ("record", "Record"),
            ("array", "List"),
            ("object", "Object"),
        ],
        required=True,
        default="string",
    )
    model = fields.Char(help="For a record: its model, such as account.move. The record on screen then fills it.")
    description = fields.Char(size=300)
    required = fields.Boolean()

    @api.constrains("name", "skill_id", "type", "model")
    def _check_input(self) -> None:
        counts = Counter((item.skill_id, item.name) for item in self.skill_id.input_ids)
        for item in self:
            if counts[item.skill_id, item.name] > 1:
                raise ValidationError(self.env._("Two inputs are named “%s”.", item.name))
            if item.type == "record" and item.model not in self.env:
                raise ValidationError(self.env._("The input “%s” needs the name of an installed model.", item.name))

    def _check_count(self, count: int) -> None:
        if count > MAX_INPUTS:
            raise ValidationError(self.env._("A skill can have at most %s inputs.", MAX_INPUTS))

    def _content_fields(self) -> list[str]:
        return [*super()._content_fields(), "type", "model", "description", "required"]

    def _schema(self) -> dict[str, Any]:
        return {**SCHEMAS[self.type], "description": self.description or ""}
