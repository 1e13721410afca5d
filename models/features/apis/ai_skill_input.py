import json
from typing import Any

from odoo import fields, models


class AiSkillInput(models.Model):
    _inherit = "ai.skill.input"

    openapi_schema = fields.Text("Schema", readonly=True, help="From the specification, with what lies inside it.")

    def _content_fields(self) -> list[str]:
        return [*super()._content_fields(), "openapi_schema"]

    def _schema(self) -> dict[str, Any]:
        if self.openapi_schema and self.type != "record" and self.skill_id.skill_type == "api":
            return json.loads(self.openapi_schema)
        return super()._schema()
