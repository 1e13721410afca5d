from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError, ValidationError

from ....lib import plan
from .limits import limit

AS_JSON = "Answer with one JSON value and nothing else."


class AiSkill(models.Model):
    _inherit = "ai.skill"

    skill_type = fields.Selection(selection_add=[("prompt", "Prompt")], ondelete={"prompt": "set default"})
    prompt_id = fields.Many2one("ai.prompt", "From the Library", index="btree_not_null")
    # A copy of the library's text, so that a version holds all that it runs.
    prompt_template = fields.Text("Template", compute="_compute_prompt_template", store=True, readonly=False, copy=True)
    prompt_output = fields.Selection([("text", "Text"), ("json", "JSON")], "Output", default="text")

    @api.depends("prompt_id")
    def _compute_prompt_template(self) -> None:
        for skill in self.filtered("prompt_id"):
            skill.prompt_template = skill.prompt_id.template

    def _content_fields(self) -> list[str]:
        return [*super()._content_fields(), "prompt_id", "prompt_template", "prompt_output"]


class AiSkillTypePrompt(models.AbstractModel):
    _name = "ai.skill.type.prompt"
    _inherit = ["ai.skill.type"]
    _description = "AI Skill Type: Prompt"
    _capability = "prompt"

    def _acts(self, skill: models.Model) -> bool:
        return False

    def _check(self, skill: models.Model) -> None:
        if len(skill.prompt_template or "") > (most := limit(self.env, "body_length")):
            raise ValidationError(self.env._("A template can have at most %s characters.", most))

    def _check_complete(self, skill: models.Model) -> None:
        if not (skill.prompt_template or "").strip():
            raise UserError(self.env._("“%s” needs a template.", skill.name))
        self._check_placeholders(skill.prompt_template)
        if unknown := plan.names_in(skill.prompt_template) - set(skill.input_ids.mapped("name")):
            raise UserError(self.env._("The template names “%s”. Add an input of that name.", min(unknown)))

    def _missing_service(self, skill: models.Model) -> str | None:
        return self._missing_model()

    def _result(self, skill: models.Model, inputs: dict[str, Any]) -> dict[str, Any]:
        is_json = skill.prompt_output == "json"
        text = self._ask_model(skill, AS_JSON if is_json else "", plan.fill_text(skill.prompt_template, inputs))
        return {"output": self._parsed_json(text) if is_json else text}
