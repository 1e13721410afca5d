"""A fetch, in steps that each commit, so that it can stop anywhere and go on later.

It first lists, a page a step, from where it last reached. Then it downloads what is listed and not yet fetched.
"""

import logging
import time
from datetime import datetime, timedelta

from odoo import fields, models
from odoo.exceptions import UserError

from ....lib.nav.answers import NavError, read_data, read_page
from ....lib.nav.queries import MAX_WINDOW_DAYS, data_query, list_query
from ...core.runs.ai_worker import server_stops
from ...core.runs.calls import RETRYABLE_ERRORS
from .connection import Connection, connected, credentials_of
from .drafts import import_invoice

_logger = logging.getLogger(__name__)

INTERVAL = timedelta(hours=4)
# NAV tells of an annulment only by no longer listing the invoice, so each fetch lists this much again.
LISTED_AGAIN = timedelta(days=2 * MAX_WINDOW_DAYS)
# An invoice may appear in the list some time after the moment that NAV stamps on it.
OVERLAP = timedelta(days=1)
# Hungary's day begins up to two hours before UTC's.
AHEAD_OF_UTC = timedelta(hours=2)
FIRST_BACK_OFF = timedelta(minutes=2)
DOWNLOADS_PER_STEP = 20
# More invoices that fail in a row are a sign that NAV itself is failing.
MAX_FAILED_IN_A_ROW = 3
QUICK_RETRIES = 3


def back_off(failures: int) -> datetime:
    """Return the time of the next try."""
    return fields.Datetime.now() + min(FIRST_BACK_OFF * 2 ** min(failures, 10), INTERVAL)


def fetch_until(imports: models.Model, deadline: float) -> None:
    """Take a step for each company in turn, until none is due or `time.monotonic` has passed the deadline."""
    worker = imports.env["ai.worker"]
    with connected(imports) as connection:
        while time.monotonic() < deadline and not server_stops.is_set() and (due := imports._due()):
            try:
                _step_or_back_off(due, connection, deadline)
                worker._commit()
            except RETRYABLE_ERRORS:
                worker._roll_back()


def _step_or_back_off(nav_import: models.Model, connection: Connection, deadline: float) -> None:
    try:
        Fetch(nav_import, connection).step(deadline)
        return
    except RETRYABLE_ERRORS:
        raise
    except (NavError, UserError) as error:
        reason = str(error)
    except Exception:
        _logger.exception("NAV import %s failed", nav_import.id)
        reason = nav_import.env._("Something unexpected went wrong. The server's log has the details.")
    nav_import.env["ai.worker"]._roll_back()
    if nav_import.exists():
        failures = nav_import.failure_count
        nav_import.write({"error": reason, "failure_count": failures + 1, "next_date": back_off(failures)})


class Fetch:
    def __init__(self, nav_import: models.Model, connection: Connection) -> None:
        self.record, self.connection, self.company = nav_import, connection, nav_import.company_id
        self.invoices = nav_import.env["ai.nav.invoice"]
        self.credentials = credentials_of(self.company)

    def step(self, deadline: float) -> None:
        record = self.record
        if not record.started_date or record.server_mode != self.credentials["mode"]:
            self._begin()
        elif record.window_start:
            self._list_page()
        elif wanted := self._to_download():
            self._download(wanted, deadline)
        else:
            self._end()
            return
        # Behind the other companies that are due.
        record.next_date = fields.Datetime.now()

    def _begin(self) -> None:
        record, now, mode = self.record, fields.Datetime.now(), self.credentials["mode"]
        # What NAV's test server has listed says nothing about the real one.
        reached = record.server_mode == mode and record.listed_until
        start = max(self._first_moment, min(reached - OVERLAP, now - LISTED_AGAIN)) if reached else self._first_moment
        record.write(
            {
                "started_date": now,
                "fetch_count": record.fetch_count + 1,
                "server_mode": mode,
                "listed_until": reached,
                "window_start": start,
                "page": 1,
            }
        )

    def _end(self) -> None:
        record, now = self.record, fields.Datetime.now()
        failed = [("company_id", "=", self.company.id), ("failed_in_fetch", "=", record.fetch_count)]
        # An invoice that has only just failed is likely to come at another try.
        is_soon = self.invoices.search_count([*failed, ("failure_count", "<=", QUICK_RETRIES)], limit=1)
        record.write({"started_date": False, "next_date": back_off(0) if is_soon else now + INTERVAL})

    @property
    def _first_moment(self) -> datetime:
        return datetime.combine(self.record.first_day, datetime.min.time()) - AHEAD_OF_UTC

    def _list_page(self) -> None:
        record = self.record
        start, end, page, count = record.window_start, record.window_end, record.page, record.fetch_count
        if page == 1:
            # NAV can time out on a long period, so each failure halves it.
            days = MAX_WINDOW_DAYS >> min(record.failure_count, 5)
            end = min(start + timedelta(days=days), record.started_date)
        digests, page_count = read_page(self.connection.ask(self.credentials, list_query(start, end, page)))
        if not record.exists().started_date:
            # An administrator has changed the first day meanwhile.
            return
        self.invoices._record(self.company, digests).listed_in_fetch = count
        record.write({"error": False, "failure_count": 0, "window_end": end, "page": page + 1})
        if page >= page_count:
            self._close_window(start, end)

    def _close_window(self, start: datetime, end: datetime) -> None:
        record = self.record
        within = [("company_id", "=", self.company.id), ("reported_date", ">=", start), ("reported_date", "<", end)]
        # Pages shift when the list changes, so only a download can tell that these are really gone.
        missing = [("state", "=", "fetched"), ("listed_in_fetch", "!=", record.fetch_count)]
        self.invoices.search([*within, *missing]).state = "listed"
        reached = max(end, record.listed_until or end)
        record.write({"listed_until": reached, "window_start": end < record.started_date and end, "page": 1})

    def _to_download(self) -> models.Model:
        listed = [("company_id", "=", self.company.id), ("state", "=", "listed")]
        in_period = ["|", ("is_asked_for", "=", True), ("reported_date", ">=", self._first_moment)]
        domain = [*listed, *in_period, ("failed_in_fetch", "!=", self.record.fetch_count)]
        # Oldest first, so that an invoice comes before its correction. Those that have failed come last.
        return self.invoices.search(domain, order="failed_in_fetch, reported_date, id", limit=DOWNLOADS_PER_STEP)

    def _download(self, invoices: models.Model, deadline: float) -> None:
        answers: dict[models.Model, bytes | NavError | None] = {}
        stop, in_a_row = None, 0
        for invoice, asked in [(one, (one.supplier_vat, one.number, one.batch_index)) for one in invoices]:
            try:
                answers[invoice] = read_data(self.connection.ask(self.credentials, data_query(*asked)), asked[2])
                in_a_row = 0
            except NavError as error:
                answers[invoice], in_a_row = error, in_a_row + 1
                stop = None if error.is_about_invoice and in_a_row < MAX_FAILED_IN_A_ROW else error
            if stop or time.monotonic() >= deadline:
                break
        for invoice, answer in answers.items():
            self._store_answer(invoice, answer)
        if not all(isinstance(answer, NavError) for answer in answers.values()):
            self.record.write({"error": False, "failure_count": 0})
        if stop:
            self.record.env["ai.worker"]._commit()
            raise stop

    def _store_answer(self, invoice: models.Model, answer: bytes | NavError | None) -> None:
        """One invoice's failure holds up no other. The next fetch tries it again."""
        reason = str(answer) if isinstance(answer, NavError) else ""
        if answer is None and invoice.listed_in_fetch == self.record.fetch_count:
            reason = invoice.env._("NAV lists it, but did not give its data.")
        elif answer is None:
            invoice.write({"state": "annulled", "error": False})
        elif isinstance(answer, bytes):
            try:
                with invoice.env.cr.savepoint():
                    import_invoice(invoice, answer, self.record.journal_id)
            except RETRYABLE_ERRORS:
                raise
            except UserError as error:
                reason = str(error)
            except Exception:
                _logger.exception("NAV invoice %s got no draft", invoice.id)
                reason = invoice.env._("Something unexpected went wrong. The server's log has the details.")
        if reason:
            failure = {"failed_in_fetch": self.record.fetch_count, "failure_count": invoice.failure_count + 1}
            invoice.write({"error": reason, **failure})
