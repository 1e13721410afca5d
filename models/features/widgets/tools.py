from typing import Annotated, Any

from odoo import models

from ....lib.message import _lt
from ....lib.toolspec import tool
from ...core.runs.calls import Refusal, current_call
from .payables import Payables

Text = Annotated[str, {"minLength": 1}]


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("ask", label=_lt("Showing a page"), needs_chat=True)
    def _show_page(self, title: Text, html: Text) -> dict[str, Any]:
        """Show an interactive page, such as a calculator or a chart, under your answer. It may be 330px narrow.

        Put all its data, styles and scripts in the HTML: it has no network, storage, dialogs or form submission.
        """
        call, widgets = current_call.get(), self.env["ai.widget"]
        if any(call.run._outermost()._delegates().mapped("is_isolated")):
            raise Refusal(self.env._("No page is shown in an answer that a third-party skill had a part in."))
        widgets._show(call.run, call.key, [(title, html)], not call.run._has_read_outside_content())
        if problem := widgets._made_by(call.run, call.key)._why_incomplete():
            return {"shown": False, "problem": problem, "hint": "Show it again without that, or answer in words."}
        return {"shown": True}

    @tool("read", label=_lt("Adding up payables"), offered=False)
    def _chart_payables(self) -> dict[str, Any]:
        """What the current company owes, by when it is due. A chat also gets an interactive chart."""
        call, widgets, payables = current_call.get(), self.env["ai.widget"], Payables.of_company(self.env)
        if payables.vendors and widgets._turn_for(call.run):
            widgets._show(call.run, call.key, [(self.env._("Payables by due date"), payables.page())], is_trusted=True)
        return payables.summary()
