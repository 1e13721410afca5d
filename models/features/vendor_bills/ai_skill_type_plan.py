from typing import Any

from odoo import models

from ...core.runs.calls import current_call


class AiSkillTypePlan(models.AbstractModel):
    _inherit = "ai.skill.type.plan"

    def _result(self, skill: models.Model, inputs: dict[str, Any]) -> dict[str, Any]:
        """Add to a bill's outcome what became of the other invoices in its files."""
        result, call = super()._result(skill, inputs), current_call.get()
        output = result["output"]
        if not (isinstance(output, dict) and output.get("outcome")):
            return result
        for step in skill.step_ids.filtered(lambda step: step.tool == "complete_split_bills"):
            reply = self.env["ai.run.step"]._earlier_reply(call.run, f"{call.key}/{step.name}")
            if others := reply and reply.status == "ok" and reply.result["bills"]:
                told = self.env._("Its files held %s invoices, and each has a bill of its own.", len(others) + 1)
                output = {**output, "reason": f"{output.get('reason', '')} {told}", "others": others}
        return {**result, "output": output}
