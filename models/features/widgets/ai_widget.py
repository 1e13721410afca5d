import re
from dataclasses import replace
from html import unescape
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError

from ....lib.runners.sandbox.produced import File
from ...core.runs.calls import Call, current_call
from ..sandbox.ai_sandbox import ScriptResult
from . import frame

MAX_CHARACTERS = 2_000_000
MAX_WIDGETS = 10
MAX_TITLE_CHARACTERS = 100
_WIDGET_FILE = re.compile(r"(?:.*\.)?widget\.html", re.IGNORECASE)
_TITLE = re.compile(r"<title>([^<]{1,500})</title>", re.IGNORECASE)


class AiWidget(models.Model):
    """A page that stands under an answer, and goes with its turn. Clients get it only from its controller."""

    _name = "ai.widget"
    _description = "AI Widget"
    _order = "id"
    _log_access = False

    turn_id = fields.Many2one("ai.turn", required=True, index=True, ondelete="cascade")
    key = fields.Char(required=True, help="Names the call that made it.")
    title = fields.Char(required=True)
    html = fields.Text(required=True, prefetch=False)
    is_trusted = fields.Boolean(help="No text from a record, a document or a service can have shaped its script.")

    @api.model
    def _turn_for(self, run: models.Model) -> models.Model:
        """The message under which this run may show a widget, if there is one."""
        chain = run + run._callers()
        turn = chain[-1].turn_ids
        return turn if turn.conversation_id and not any(chain.mapped("is_isolated")) else turn.browse()

    @api.model
    def _made_by(self, run: models.Model, key: str) -> models.Model:
        return self._turn_for(run).widget_ids.filtered(lambda widget: widget.key == f"{run.id}:{key}")

    @api.model
    def _show(self, run: models.Model, key: str, pages: list[tuple[str, str]], is_trusted: bool = False) -> None:
        """Each page is a title and its HTML. Once, however often the call is gone through."""
        turn = self._turn_for(run)
        if not turn:
            raise UserError(self.env._("A page can be shown only in a chat."))
        if self._made_by(run, key):
            return
        if len(turn.widget_ids) + len(pages) > MAX_WIDGETS or any(len(html) > MAX_CHARACTERS for _, html in pages):
            raise UserError(
                self.env._(
                    "An answer can show %(count)s pages of up to %(size)s characters each.",
                    count=MAX_WIDGETS,
                    size=MAX_CHARACTERS,
                )
            )
        for title, html in pages:
            title = " ".join(title.split())[:MAX_TITLE_CHARACTERS] or self.env._("Widget")
            values = {"key": f"{run.id}:{key}", "title": title, "html": html, "is_trusted": is_trusted}
            turn.widget_ids.create({**values, "turn_id": turn.id})

    def _page_for(self, user_agent: str) -> str:
        if self.is_trusted or frame.confines_scripts(user_agent):
            return frame.framed(self.title, frame.live(self.html))
        note = self.env._(
            "This browser can't keep a script off the network, so this page stands still. Chrome %s or later runs it.",
            frame.CONFINING_CHROMIUM,
        )
        return frame.framed(self.title, frame.still(self.html, note))

    @api.model
    def _owned(self, widget_id: int) -> models.Model:
        """Empty unless it is in a conversation of the caller's."""
        domain = [("id", "=", widget_id), ("turn_id.conversation_id.user_id", "=", self.env.uid)]
        return self.sudo().search(domain) if self.env["ai.conversation"].has_access("read") else self.browse()


class AiTurn(models.Model):
    _inherit = "ai.turn"

    widget_ids = fields.One2many("ai.widget", "turn_id")


class AiRun(models.Model):
    _inherit = "ai.run"

    def _chat_extras(self) -> dict[str, Any]:
        extras = super()._chat_extras()
        if widgets := self.sudo().turn_ids.widget_ids:
            extras["widgets"] = [{"id": widget.id, "title": widget.title} for widget in widgets]
        return extras


class AiProducedFile(models.Model):
    _inherit = "ai.produced.file"

    @api.model
    def _keep(self, call: Call, key: str, files: list[File]) -> models.Model:
        """Where no widget may be shown, its file is one like any other, and is served as plain text.

        A third-party skill's picture could pass for Odoo's own word, so it is only a download too.
        """
        widgets = self.env["ai.widget"]
        shown = [file for file in files if _WIDGET_FILE.fullmatch(file.name)]
        if shown and widgets._turn_for(call.run):
            pages = [file.content.decode("utf-8-sig") for file in shown]
            widgets._show(call.run, key, [(_title_of(html), html) for html in pages])
            files = [file for file in files if file not in shown]
        kept = super()._keep(call, key, files)
        if call.run.is_isolated:
            kept.sudo().is_image = False
        return kept


class AiSandbox(models.AbstractModel):
    _inherit = "ai.sandbox"

    def _run(self, key: str, *arguments: Any, **options: Any) -> ScriptResult:
        result = super()._run(key, *arguments, **options)
        widgets = self.env["ai.widget"]._made_by(current_call.get().run, key)
        notes = [self.env._("“%s” is shown under the answer.", widget.title) for widget in widgets]
        return replace(result, notes=[*result.notes, *notes])


def _title_of(html: str) -> str:
    title = _TITLE.search(html)
    return unescape(title[1]) if title else ""
