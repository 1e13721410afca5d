"""The lessons of posted bills: which count, which bills are still to be studied, and forgetting."""

import time
from concurrent.futures import Future
from typing import Any, NamedTuple

from odoo import api, fields, models
from odoo.tools import SQL

from .... import compat
from ....lib.invoice.lesson import Lesson
from ....lib.invoice.stored import load
from ....lib.outside import Finished, Suspended, suspending
from ..vendor_bills.documents import files_query
from ..vendor_bills.verdict import BILL_TYPES
from .studying import lesson_of

# Of each vendor, so many of the latest bills are studied, and so many of the latest lessons are used.
LATEST_BILLS, MAX_LESSONS = 4, 12
SLICE_SECONDS, _SLICE_BILLS = 15, 200
# It changes with any value that a lesson rests on.
_POSTED_AS = SQL(
    """md5(ROW(bill.commercial_partner_id, bill.move_type, bill.ref, bill.invoice_date, round(bill.amount_total, 2),
               round(bill.amount_tax, 2))::text)"""
)


class Taught(NamedTuple):
    bill_id: int
    lesson: Lesson


class AiBillLesson(models.Model):
    """What one posted bill taught, if anything. Only code writes it, with the superuser's rights.

    Rows are only added, so two workers that study one bill don't clash.
    """

    _name = "ai.bill.lesson"
    _description = "AI Lesson from a Bill"
    _rec_name = "move_id"

    move_id = fields.Many2one("account.move", "Bill", required=True, index=True, ondelete="cascade")
    posted_as = fields.Char(help="A digest of the bill's values when it was studied.")
    lesson = fields.Json()
    is_forgotten = fields.Boolean(help="A person has said that this bill is to teach nothing.")

    @api.model
    def _taught(
        self, vendors: models.Model, companies: models.Model, before: models.Model | None = None
    ) -> list[Taught]:
        """Newest first. With `before`, only by the bills before that one."""
        earlier = (
            SQL("(bill.invoice_date, bill.id) < (%s, %s)", before.invoice_date, before.id) if before else SQL("TRUE")
        )
        query = SQL(
            """SELECT DISTINCT ON (bill.invoice_date, bill.id) bill.id, lesson.lesson %s
                  AND bill.commercial_partner_id = ANY(%s) AND %s
                ORDER BY bill.invoice_date DESC, bill.id DESC LIMIT %s""",
            self._from_valid(companies),
            vendors.ids,
            earlier,
            MAX_LESSONS,
        )
        return [Taught(bill_id, load(Lesson, lesson)) for bill_id, lesson in self.env.execute_query(query)]

    @api.model
    def _with_marks(self, marks: list[str], companies: models.Model) -> list[tuple[int, int, list[str]]]:
        """The vendor, the bill and the marks of each lesson that has one of these, newest first."""
        query = SQL(
            """SELECT bill.commercial_partner_id, bill.id, lesson.lesson->'marks' %s
                  AND lesson.lesson->'marks' ?| %s ORDER BY bill.id DESC""",
            self._from_valid(companies),
            marks,
        )
        return list(self.env.execute_query(query))

    def _from_valid(self, companies: models.Model) -> SQL:
        self._flush_sources()
        return SQL(
            """FROM ai_bill_lesson lesson JOIN account_move bill ON bill.id = lesson.move_id
              WHERE lesson.lesson IS NOT NULL AND bill.state = 'posted' AND bill.company_id = ANY(%s)
                AND lesson.posted_as = %s
                AND NOT EXISTS (SELECT FROM ai_bill_lesson WHERE move_id = bill.id AND is_forgotten)""",
            companies.ids,
            _POSTED_AS,
        )

    @api.model
    def _unstudied(self, among: SQL, limit: int) -> dict[int, str]:
        """Each vendor's latest posted bills that have a file and no lesson, with their digests, latest first."""
        self._flush_sources()
        self.env["ir.attachment"].flush_model()
        self.env["mail.message"].flush_model()
        query = SQL(
            """SELECT bill.id, %(posted_as)s
                 FROM (SELECT id, row_number() OVER (PARTITION BY company_id, commercial_partner_id
                                                     ORDER BY write_date DESC, id DESC) AS age
                         FROM account_move bill WHERE state = 'posted' AND move_type IN %(types)s AND %(among)s) latest
                 JOIN account_move bill ON bill.id = latest.id
                WHERE latest.age <= %(latest)s AND EXISTS (%(files)s) AND NOT EXISTS (
                      SELECT FROM ai_bill_lesson
                       WHERE move_id = bill.id AND (is_forgotten OR posted_as = %(posted_as)s))
                ORDER BY latest.age, bill.write_date DESC, bill.id DESC LIMIT %(limit)s""",
            posted_as=_POSTED_AS,
            types=tuple(BILL_TYPES),
            among=among,
            latest=LATEST_BILLS,
            files=files_query(SQL("bill.id")),
            limit=limit,
        )
        return dict(self.env.execute_query(query))

    def _flush_sources(self) -> None:
        self.flush_model()
        self.env["account.move"].flush_model()

    @api.model
    def _study(self, bill_id: int, posted_as: str) -> dict[str, Any]:
        """The values of the bill's row."""
        lesson = lesson_of(self.env["account.move"].sudo().browse(bill_id))
        return {"move_id": bill_id, "posted_as": posted_as, "lesson": lesson or False}

    @api.model
    def _study_posted_bills(self) -> None:
        """One slice of the cron's work. Its rows are made last, so that no bill is locked while a scan is read."""
        compat.restart_cron_clock()
        deadline, pending = time.monotonic() + SLICE_SECONDS, self._unstudied(SQL("TRUE"), _SLICE_BILLS)
        rows: list[dict[str, Any]] = []
        for bill_id, posted_as in pending.items():
            if not (row := self._study_until(deadline, bill_id, posted_as)):
                break
            rows.append(row)
            if time.monotonic() > deadline:
                break
        self.create(rows)
        if len(rows) < len(pending) or len(pending) == _SLICE_BILLS:
            self.env.ref("ai_skills.cron_study_bills")._trigger()

    def _study_until(self, deadline: float, bill_id: int, posted_as: str) -> dict[str, Any] | None:
        """None where a long scan needs more time. Its pages are kept, so the next slice goes on from there."""
        finished: Finished = {}
        while True:
            try:
                with suspending(finished):
                    return self._study(bill_id, posted_as)
            except Suspended as pause:
                if finished and time.monotonic() > deadline:
                    return None
                future: Future[object] = Future()
                finished[pause.key] = future
                try:
                    future.set_result(pause.work())
                except Exception as error:
                    future.set_exception(error)

    @api.model
    def _forget(self, vendors: models.Model, companies: models.Model) -> None:
        """Every bill posted so far is marked, also those not studied yet, so that none of them teaches again."""
        whose = [("commercial_partner_id", "in", vendors.ids), ("company_id", "in", companies.ids)]
        bills = self.env["account.move"].search([*whose, ("state", "=", "posted"), ("move_type", "in", BILL_TYPES)])
        self.search([("move_id", "in", bills.ids)]).unlink()
        self.create([{"move_id": bill_id, "is_forgotten": True} for bill_id in bills.ids])
