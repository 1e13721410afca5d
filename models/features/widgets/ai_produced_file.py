import re
from html import unescape

from odoo import api, models

from ....lib.runners.sandbox.produced import File
from ...core.runs.calls import Call

_WIDGET_FILE = re.compile(r"(?:.*\.)?widget\.html", re.IGNORECASE)
_TITLE = re.compile(r"<title>([^<]{1,500})</title>", re.IGNORECASE)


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


def _title_of(html: str) -> str:
    title = _TITLE.search(html)
    return unescape(title[1]) if title else ""
