from typing import Annotated, Any

from odoo import models
from odoo.tools import LazyTranslate

from ....lib.toolspec import tool
from ...core.runs.calls import Refusal, current_call
from ...runs.preview import Preview
from ..widgets.payables import Payables
from . import draft as drafts
from . import trying

_lt = LazyTranslate(__name__)

Package = Annotated[dict[str, Any], "The whole skill, as the guide on writing skills describes it."]
Text = Annotated[str, {"minLength": 1}]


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
        job = trying.job_for(drafts.checked(self.env, package), inputs or {}, path, arguments or [])
        return trying.run(self.env, job)

    def _try_draft_script_preview(
        self,
        package: Package,
        inputs: dict[str, Any] | None = None,
        path: str = "",
        arguments: list[str] | None = None,
    ) -> Preview:
        draft = drafts.checked(self.env, package)
        return trying.preview(draft, trying.job_for(draft, inputs or {}, path, arguments or []))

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

    @tool("ask", label=_lt("Showing a page"), needs_chat=True)
    def _show_page(self, title: Text, html: Text) -> dict[str, bool]:
        """Show an interactive page, such as a calculator or a chart, under your answer. It may be 330px narrow.

        Put all its data, styles and scripts in the HTML: it has no network, storage, dialogs or form submission.
        """
        call = current_call.get()
        if any((call.run + call.run._callers())[-1]._delegates().mapped("is_isolated")):
            raise Refusal(self.env._("No page is shown in an answer that a third-party skill had a part in."))
        self.env["ai.widget"]._show(call.run, call.key, [(title, html)], not call.run._has_read_outside_content())
        return {"shown": True}

    @tool("read", label=_lt("Adding up payables"), offered=False)
    def _chart_payables(self) -> dict[str, Any]:
        """What the current company owes, by when it is due. A chat also gets an interactive chart."""
        call, widgets, payables = current_call.get(), self.env["ai.widget"], Payables.of_company(self.env)
        if payables.vendors and widgets._turn_for(call.run):
            widgets._show(call.run, call.key, [(self.env._("Payables by due date"), payables.page())], is_trusted=True)
        return payables.summary()
