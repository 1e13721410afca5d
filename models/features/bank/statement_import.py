"""One statement file against the books of its bank account: which rows are new, and what to tell the user."""

from typing import Any

from odoo import api, fields, models
from odoo.tools import SQL, format_amount, format_date

from ....lib.message import _lt, translated
from ....lib.statement.cells import Currency, read_amounts
from ....lib.statement.errors import StatementError
from ....lib.statement.repeats import compare
from ....lib.statement.table import Rows
from ....lib.statement.transactions import TEXTS, Booking, read_statement
from .open_items import exact

MAX_NAMED = 3


class StatementImport:
    def __init__(self, env: api.Environment, table: Rows, columns: list[Any], date_format: str) -> None:
        """The columns are the field of each, or false."""
        self.env, self.lines = env, env["account.bank.statement.line"]
        self.lines.check_access("create")
        named = {
            str(cell) for row in table[1:] for name, cell in zip(columns, row, strict=False) if name == "journal_id"
        }
        self.journal = self._journal(named - {""})
        self.currency = self.journal.currency_id or self.journal.company_id.currency_id
        today = fields.Date.context_today(self.lines)
        self.statement = read_statement(table, columns, _as_value(self.currency), today, date_format)
        self.bookings, self.size = self.statement.bookings, len(self.statement.bookings)
        if not {"debit", "direction"}.intersection(columns):
            self._check_is_not_inverted()
        # Of two imports at one moment, the second then starts again and sees the first one's lines.
        env.cr.execute(SQL("UPDATE account_journal SET write_date = write_date WHERE id = %s", self.journal.id))
        self.comparison = compare(self.bookings, self._in_books())

    def rows_to_load(self, start: int, end: int) -> tuple[Rows, list[str]]:
        """The new ones between these places, and their fields, as `load` takes them."""
        new = [self.bookings[place] for place in self.comparison.new]
        if not new and not start:
            raise StatementError(
                _lt(
                    "Every transaction of this file is already in %(journal)s. Nothing was imported.",
                    journal=self.journal.name,
                )
            )
        first = min((booking.day for booking in new), default=None)
        # Odoo would move it to a later day without a word.
        if first and self.journal.company_id._get_violated_lock_dates(first, False, self.journal):
            raise StatementError(
                _lt(
                    "The transaction of %(day)s is not in the books, and its period is locked. Remove its row, or "
                    "move the lock date.",
                    day=format_date(self.env, first),
                )
            )
        values = [self._values(self.bookings[place]) for place in self.comparison.new if start <= place < end]
        names = list(values[0]) if values else ["date"]
        return [[row[name] for name in names] for row in values], names

    def notes(self) -> list[str]:
        env, new, doubtful = self.env, len(self.comparison.new), self.comparison.doubtful
        notes = []
        if new < self.size:
            notes.append(env._("New: %(new)s. Already there, and left out: %(old)s.", new=new, old=self.size - new))
        if doubtful:
            named = "; ".join(self._described(self.bookings[place]) for place in doubtful[:MAX_NAMED])
            notes.append(
                env._(
                    "New, but with the date and amount of an earlier transaction that has another text: %(count)s. "
                    "Check for doubles: %(named)s.",
                    count=len(doubtful),
                    named=named,
                )
            )
        return notes + [translated(env._, note) for note in self.statement.notes]

    def _check_is_not_inverted(self) -> None:
        """Card issuers often list purchases without a sign, and repayments with a minus."""
        incoming = sum(booking.amount > 0 for booking in self.bookings)
        if self.journal.type == "credit" and incoming > max(1, self.size / 2):
            raise StatementError(
                _lt("Most amounts of this card statement would be refunds. Give the purchases a minus sign.")
            )

    def _journal(self, names: set[str]) -> models.Model:
        """The one that the file names, or the dialog has set, or else the company's only one."""
        wanted = self.env.context.get("default_journal_id")
        own = [("id", "=", wanted)] if wanted else [("company_id", "=", self.env.company.id)]
        kinds = ("bank", "cash", "credit") if wanted or names else ("bank",)
        journals = self.env["account.journal"].search([*own, ("type", "in", kinds)])
        journals = journals.filtered(lambda one: names <= {one.name, one.code, one.display_name})
        if len(journals) == 1:
            return journals
        if names:
            raise StatementError(_lt("The column Journal must name this statement's bank account in every row."))
        raise StatementError(_lt("Press Import Statement under AI > Bank Transactions, and choose the bank account."))

    def _in_books(self) -> list[Booking]:
        days = sorted({booking.day for booking in self.bookings})
        own = [("journal_id", "=", self.journal.id), ("date", "in", days), ("state", "!=", "cancel")]
        return [
            Booking(
                line.date,
                exact(line.amount, self.currency),
                {"payment_ref": line.ai_skills_imported_text}
                if line.ai_skills_imported_text
                else {name: line[name] for name in TEXTS},
            )
            for line in self.lines.search(own)
        ]

    def _values(self, booking: Booking) -> dict[str, str]:
        cells = {name: cell for name, cell in booking.cells.items() if name not in ("journal_id", "bank_id")}
        label = cells.get("payment_ref") or cells.get("partner_name") or cells.get("transaction_type") or "/"
        return {
            **cells,
            **self._foreign_amount(booking),
            "journal_id/.id": str(self.journal.id),
            "date": str(booking.day),
            "amount": str(booking.amount),
            "payment_ref": label,
            "ai_skills_imported_text": booking.text or "/",
        }

    def _foreign_amount(self, booking: Booking) -> dict[str, str]:
        """Only in a currency that the books use. It has the transaction's sign."""
        code, written = (booking.cells.get(name, "") for name in ("foreign_currency_id", "amount_currency"))
        currency = code and self.env["res.currency"].search([("name", "=", code.upper())]) - self.currency
        amount = currency and read_amounts([written], _as_value(currency))[written].copy_sign(booking.amount)
        return {
            "foreign_currency_id": code.upper() if amount else "",
            "amount_currency": str(amount) if amount else "0",
        }

    def _described(self, booking: Booking) -> str:
        amount = format_amount(self.env, float(booking.amount), self.currency)
        return f"{format_date(self.env, booking.day)}, {amount}"


def _as_value(currency: models.Model) -> Currency:
    return Currency(currency.name, currency.symbol, currency.decimal_places)
