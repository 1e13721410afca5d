import re
import time
from contextlib import suppress
from itertools import pairwise
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import UserError

from ...lib.invoice.bundle import File, kind_of
from ...lib.invoice.extraction import page_count
from ...lib.outside import Suspended, suspending
from ...models.features.vendor_bills import documents, splitting
from ...models.features.vendor_bills.account_move import WAIT_SECONDS
from ...models.features.vendor_bills.report import report


class AiBillSplit(models.TransientModel):
    """A person says on which pages of a file its invoices start."""

    _name = "ai.bill.split"
    _description = "Split a File into Bills"

    bill_id = fields.Many2one("account.move", required=True, readonly=True, ondelete="cascade")
    file_ids = fields.Many2many("ir.attachment", string="Files", compute="_compute_file_ids")
    file_id = fields.Many2one(
        "ir.attachment", compute="_compute_file_id", store=True, readonly=False, ondelete="cascade"
    )
    page_count = fields.Integer("Pages", compute="_compute_page_count")
    first_pages = fields.Char(
        "Invoices Start on Pages",
        compute="_compute_first_pages",
        store=True,
        readonly=False,
        help="For example 1, 3, 4. Each bill gets the pages up to the next one's.",
    )

    @api.depends("bill_id")
    def _compute_file_ids(self) -> None:
        for wizard in self:
            wizard.file_ids = [file.id for file in wizard._files()]

    @api.depends("bill_id")
    def _compute_file_id(self) -> None:
        for wizard in self:
            wizard.file_id = wizard.file_ids._origin[:1]

    @api.depends("file_id")
    def _compute_page_count(self) -> None:
        for wizard in self:
            attached = wizard._file()
            file = File("", documents.bytes_of(self.env, attached.id) if attached else b"")
            wizard.page_count = page_count(kind_of(file) or "pdf", file.data)

    @api.depends("file_id")
    def _compute_first_pages(self) -> None:
        """Propose what the reader found, unless that would keep the person waiting for OCR."""
        for wizard in self:
            starts = [0]
            with suppress(Suspended), suspending({}):
                for document in documents.opened(self.env, list(filter(None, [wizard._file()]))).documents[:1]:
                    starts = [part.page_range.start for part in document.by_invoice if part.page_range] or starts
            wizard.first_pages = ", ".join(str(start + 1) for start in starts)

    def action_split(self) -> dict[str, Any]:
        self.ensure_one()
        bill, file = self.bill_id, self._file()
        bill._ai_skills_check_caller()
        if not bill.ai_skills_may_complete or not file:
            raise UserError(self.env._("Only a PDF or a TIFF on a draft without lines can be split."))
        bills = bill | splitting.split_at(bill, file, self._page_ranges())
        shown = bills._get_records_action(name=self.env._("Bills from %s", file.name))
        results = bills._ai_skills_complete_until(time.monotonic() + WAIT_SECONDS)
        return report(self.env, results, then=shown)

    def _page_ranges(self) -> list[range]:
        numbers = re.split(r"[\s,;.]+", (self.first_pages or "").strip(" ,;."))
        if not all(re.fullmatch("[0-9]{1,4}", number) and 1 <= int(number) <= self.page_count for number in numbers):
            raise UserError(self.env._("Give page numbers from 1 to %s, with commas between them.", self.page_count))
        starts = sorted({0, *(int(number) - 1 for number in numbers)})
        if len(starts) < 2:
            raise UserError(self.env._("Give the page on which the second invoice starts too."))
        return [range(start, end) for start, end in pairwise([*starts, self.page_count])]

    def _files(self) -> list[documents.Attached]:
        files = documents.files_of(self.bill_id._origin) if self.bill_id else []
        return [file for file in files if file.mimetype in ("application/pdf", "image/tiff")]

    def _file(self) -> documents.Attached | None:
        """Only the bill's own files are opened, whatever id a client sends."""
        return next((file for file in self._files() if file.id == self.file_id._origin.id), None)


class AccountMove(models.Model):
    _inherit = "account.move"

    ai_skills_may_split = fields.Boolean("May Hold Several Invoices", compute="_compute_ai_skills_may_split")

    @api.depends("ai_skills_review_ids")
    def _compute_ai_skills_may_split(self) -> None:
        for move in self:
            reason = str(move.sudo().ai_skills_review_id.reason_words)
            move.ai_skills_may_split = "several_invoices" in reason or "totals_conflict" in reason
