"""Pages that are pictures wait for a cron, which recognises them one at a time."""

import base64
import time
from typing import Any

from odoo import api, fields, models

from ....lib.invoice.ocr import engine
from ....lib.search import files
from ...core.runs.calls import RETRYABLE_ERRORS

SLICE_SECONDS = 15


class AiDocument(models.Model):
    _inherit = "ai.document"

    waiting_pages = fields.Json(
        readonly=True, copy=False, help="The numbers of the scanned pages that are not read yet."
    )
    failed_pages = fields.Json(readonly=True, copy=False)
    state = fields.Selection(
        [("ready", "Searchable"), ("reading", "Reading Scans"), ("incomplete", "Not All Read")],
        "Status",
        compute="_compute_state",
        store=True,
    )
    notice = fields.Char(compute="_compute_notice")

    @api.depends("waiting_pages", "failed_pages", "passage_count")
    def _compute_state(self) -> None:
        for document in self:
            is_whole = document.passage_count and not document.failed_pages
            document.state = "reading" if document.waiting_pages else "ready" if is_whole else "incomplete"

    @api.depends_context("lang")
    @api.depends("state")
    def _compute_notice(self) -> None:
        for document in self:
            document.notice = document._origin and document.state != "ready" and document._what_is_unread() or False

    def _what_is_unread(self) -> str:
        env, pages = self.env, ", ".join(map(str, self.waiting_pages or self.failed_pages or ()))
        if not pages:
            return env._("No text could be made out. Upload a clearer copy.")
        if not self.waiting_pages:
            return env._("These scanned pages could not be read: %s. Upload the file again, or a clearer copy.", pages)
        if not engine():
            return env._("These pages are scans, and wait until the server has RapidOCR or Tesseract: %s.", pages)
        return env._("Scanned pages left to read in the background: %s.", len(self.waiting_pages))

    def _text_of(self, name: str | None, datas: Any) -> files.FileText:
        text = super()._text_of(name, datas)
        if not engine() and not any(map(str.strip, text.pages)):
            raise self._refusal(
                name, self.env._("It is a scan. To read scans, the server needs RapidOCR or Tesseract.")
            )
        return text

    def _replace_text(self, text: files.FileText) -> None:
        super()._replace_text(text)
        self.write({"waiting_pages": list(text.scans), "failed_pages": False})
        if text.scans:
            self._wake_reader()

    def _wake_reader(self) -> None:
        self.env.ref("ai_skills.cron_read_documents").sudo()._trigger()

    @api.model
    def _read_scans(self) -> None:
        """The cron's entry."""
        deadline = time.monotonic() + SLICE_SECONDS
        # By the last change, so that a long scan takes turns with the short ones.
        while engine() and (document := self.search([("state", "=", "reading")], order="write_date, id", limit=1)):
            if time.monotonic() > deadline:
                self._wake_reader()
                return
            try:
                document._read_next_scan()
            except RETRYABLE_ERRORS:
                self.env["ai.worker"]._roll_back()

    def _read_next_scan(self) -> None:
        """No transaction is open while OCR works, so the document may be replaced or deleted meanwhile."""
        worker, datas, number = self.env["ai.worker"], self.datas, self.waiting_pages[0]
        worker._commit()
        text = files.scanned_text(base64.b64decode(datas), number) if datas else None
        self.env.invalidate_all()
        if not self.exists() or self.datas != datas or number not in (self.waiting_pages or ()):
            return
        own = self.passage_ids.search([("document_id", "=", self.id), ("page", "=", number)])
        if text is None:
            self.failed_pages = [*(self.failed_pages or ()), number]
        # The page's own few words are exact, so OCR must find clearly more.
        elif len(text) > 1.5 * len("".join(own.mapped("text"))):
            own.unlink()
            self._add_pages([(number, text)])
        self.waiting_pages = [page for page in self.waiting_pages if page != number]
        worker._commit()
