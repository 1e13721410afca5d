from typing import Annotated, Any

from odoo import models
from odoo.exceptions import UserError

from ....lib.message import _lt
from ....lib.toolspec import Validator, fault_in, tool, without_nulls


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("ask", label=_lt("Looking for a skill"))
    def _list_skills(self, query: Annotated[str, "A few words about the job."] = "") -> list[dict[str, Any]]:
        """Find skills, also those that the catalogue in the prompt has no room for."""
        return self.env["ai.skill"]._matching(query)._catalogue_entries()

    @tool("ask", label=_lt("Using a skill"), composite=True)
    def _use_skill(self, code: str, inputs: dict[str, Any] | None = None) -> dict[str, Any]:
        """Load a skill's instructions by its code. Given its inputs, a skill that executes gives its output."""
        skill = self.env["ai.skill"]._usable_with_code(code)._live()
        instructions = skill._instructions()
        if not skill._executes():
            return instructions
        inputs, schema = without_nulls(inputs or {}), skill._input_schema()
        if not inputs.keys() >= set(schema["required"]):
            return {**instructions, "input_schema": schema}
        if fault := fault_in(inputs, Validator(schema)):
            raise UserError(self.env._("The inputs of %(skill)s are not valid: %(fault)s.", skill=code, fault=fault))
        return skill._type()._result(skill, inputs)
