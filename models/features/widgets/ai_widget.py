from odoo import api, fields, models
from odoo.exceptions import UserError

from . import frame

MAX_CHARACTERS = 2_000_000
MAX_WIDGETS = 10
MAX_TITLE_CHARACTERS = 100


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

    def _why_incomplete(self) -> str | None:
        """Why its owner would not see all of it."""
        if frame.loads_from_network(self.html):
            return self.env._("The page loads a script, style or picture from an address, and it has no network.")
        if self.turn_id.stops_scripts and not self.is_trusted and frame.has_script(self.html):
            return self.env._("The user's browser will not run this page's scripts. Only its plain HTML and SVG show.")
        return None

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
