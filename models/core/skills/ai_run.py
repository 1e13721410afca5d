from odoo import fields, models


class AiRun(models.Model):
    _inherit = "ai.run"

    is_trial = fields.Boolean("Trial", help="An administrator tried the skill's working copy.")


class AiRunStep(models.Model):
    _inherit = "ai.run.step"

    def _compute_name(self) -> None:
        super()._compute_name()
        for step in self.filtered(lambda step: step.tool == "use_skill" and step.skill_id):
            skill = step.skill_id.sudo()._live()
            step.name = skill._shown(skill.action_message or skill.name)
