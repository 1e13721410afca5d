from collections.abc import Collection

from odoo import api, fields, models

from ....lib.rulebook import SkillRules
from ..runs.ai_capability import POLICIES


class AiSkill(models.Model):
    _inherit = "ai.skill"

    policy = fields.Selection(
        POLICIES,
        "Rule",
        help="Whether it may execute. Leave empty to follow its capability. A plan's steps are checked one by one too.",
    )
    requires_approval = fields.Boolean(
        "Approval", help="Each execution waits for the approver that a policy names, or for the company's fallback."
    )
    tag_ids = fields.Many2many("ai.approval.tag", string="Tags", help="Approval policies match on these.")
    has_side_effects = fields.Boolean(compute="_compute_has_side_effects", help="Always on for what changes something.")

    @api.depends("skill_type", "content_digest")
    def _compute_has_side_effects(self) -> None:
        tools = self.env["ai.toolbox"]._tools()
        for skill in self:
            steps = (tools.get(step.tool) for step in skill.step_ids if skill.skill_type == "plan")
            acts = self.env[f"ai.skill.type.{skill.skill_type}"]._acts(skill)
            skill.has_side_effects = acts or any(tool and tool.has_side_effects for tool in steps)

    @api.ondelete(at_uninstall=False)
    def _unlink_except_in_policy(self) -> None:
        self.env["ai.approval.policy"]._check_not_named("skill_ids", self)

    def _keeps_inputs_unrecorded(self) -> bool:
        """Its inputs and output may be those of a step that keeps some of its own out of every record."""
        tools = self.env["ai.toolbox"]._tools()
        return any(step.tool in tools and tools[step.tool].unrecorded for step in self.sudo()._live().step_ids)

    def _rules(self, on_trial: bool = False) -> SkillRules | None:
        """Of the content that would execute: the published version, and the working copy only on trial."""
        content = self if on_trial else self._published()
        if content.skill_type == "instructions":
            return None
        kind = self.env[f"ai.skill.type.{content.skill_type}"]
        return SkillRules(
            id=self.id,
            digest=self.content_digest if on_trial else self.published_digest,
            rule=self.policy or None,
            switch=self.requires_approval,
            tags=frozenset([*self.tag_ids.mapped("code"), *kind._tags(content)]),
            capability=kind._capability,
            acts=kind._acts(content),
            draft_only=kind._is_draft_only(content),
            required_inputs=frozenset(content._input_schema()["required"]),
        )


class AiSkillType(models.AbstractModel):
    """What a type tells the gate. It may also have a `_preview(skill, inputs)`, like a tool's."""

    _inherit = "ai.skill.type"

    # The code of the capability that executing needs.
    _capability: str | None = None

    def _tags(self, skill: models.Model) -> Collection[str]:
        """Beyond those that an administrator gave the skill."""
        return ()

    def _acts(self, skill: models.Model) -> bool:
        """Whether it changes anything by itself, and not just through calls that pass the gate."""
        return self._capability is not None

    def _is_draft_only(self, skill: models.Model) -> bool:
        return False


class AiSkillTypePlan(models.AbstractModel):
    _inherit = "ai.skill.type.plan"

    def _is_draft_only(self, skill: models.Model) -> bool:
        tools = [self.env["ai.toolbox"]._tools().get(step.tool) for step in skill.step_ids]
        return all(tool and (tool.draft_only or not (tool.acts or tool.composite)) for tool in tools)
