from typing import Annotated, Any

from odoo import models

from ....lib.message import _lt
from ....lib.toolspec import tool
from ...core.runs.calls import Refusal, current_call
from ...runs.preview import Preview
from . import draft as drafts
from . import script_trial

Package = Annotated[dict[str, Any], "The whole skill, as the guide on writing skills describes it."]


class AiToolbox(models.AbstractModel):
    """Which of these a model is offered depends on its conversation: see ai_guard.py."""

    _inherit = "ai.toolbox"

    @tool("ask", label=_lt("Reading a skill's package"), offered=False, needs_chat=True)
    def _read_skill_package(self, code: str) -> dict[str, Any]:
        """The whole package of a custom skill. Read it before you propose a change."""
        return drafts.package_of(drafts.changeable(self.env, code))

    @tool("ask", label=_lt("Checking a draft skill"), composite=True, offered=False, needs_chat=True)
    def _check_skill(
        self,
        package: Package,
        trial: Annotated[
            dict[str, Any] | None,
            'Also runs a script: {"inputs": {...}} for a code skill, or {"path": ..., "arguments": [...]} for a file.',
        ] = None,
    ) -> dict[str, Any]:
        """Validate a draft skill, and try a script of it in the sandbox. It installs nothing."""
        drafts.checked(self.env, package)
        if trial is None:
            return {"valid": True}
        if missing := self.env["ai.sandbox"]._missing_service():
            return {"valid": True, "not_tried": missing}
        call, arguments = current_call.get(), {**trial, "package": package}
        reply = self.env["ai.gate"]._call(call.run, f"{call.key}/trial", "try_draft_script", arguments)
        return {"valid": True, "trial": reply.result_or_raise()}

    @tool("code", label=_lt("Trying a draft's script"), tags=("executes_code",), offered=False, needs_chat=True)
    def _try_draft_script(
        self,
        package: Package,
        inputs: dict[str, Any] | None = None,
        path: str = "",
        arguments: list[str] | None = None,
    ) -> dict[str, Any]:
        """Run a draft code skill's script, or a file of a draft, in the sandbox and without a network."""
        job = script_trial.job_for(drafts.checked(self.env, package), inputs or {}, path, arguments or [])
        return script_trial.run(self.env, job)

    def _try_draft_script_preview(
        self,
        package: Package,
        inputs: dict[str, Any] | None = None,
        path: str = "",
        arguments: list[str] | None = None,
    ) -> Preview:
        draft = drafts.checked(self.env, package)
        return script_trial.preview(draft, script_trial.job_for(draft, inputs or {}, path, arguments or []))

    @tool("ask", label=_lt("Proposing a skill"), writes=True, offered=False, needs_chat=True)
    def _propose_skill(self, package: Package) -> dict[str, Any]:
        """Show a new or changed skill on a card. Only an AI Administrator's click there installs it."""
        run = current_call.get().run
        if run._unattended_write_mode():
            raise Refusal(self.env._("A skill is proposed only when a person asks for it."))
        proposal = self.env["ai.skill.proposal"]._propose(run, drafts.checked(self.env, package))
        is_administrator = self.env["ai.skill"].has_access("write")
        waits_for = "the user's click on Install" if is_administrator else "an AI Administrator, who has a To-Do"
        return {"proposal_id": proposal.id, "installed": False, "waits_for": waits_for}
