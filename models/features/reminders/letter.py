"""A reminder's email: the level's template around the list of invoices, and the invoices as files."""

import re
from functools import cached_property

from lxml import html
from markupsafe import Markup

from odoo import api, models
from odoo.tools import format_amount, format_date

from ...runs.preview import Table
from . import arrears
from .mail_template import TABLE_MARK, wordings

MAX_ATTACHED = 20
_TABLE_PLACE = re.compile(rf"<p[^>]*>\s*{re.escape(TABLE_MARK)}\s*</p>|{re.escape(TABLE_MARK)}")


class Letter:
    def __init__(self, draft: models.Model, owed: list[arrears.Balance], language: str) -> None:
        """The draft is a reminder that is not saved. The template sees it as `object`."""
        self.draft, self.owed = draft.with_context(lang=language), owed
        self.env, self.level = self.draft.env, self.draft.level_id._origin

    @cached_property
    def subject(self) -> str:
        return " ".join(self._rendered("subject").split())

    @cached_property
    def texts(self) -> list[str]:
        """Before and after the list, without markup."""
        return [_plain(part) for part in self._around_tables]

    def body(self) -> Markup:
        tables = self.env["ir.qweb"]._render("ai_skills.reminder_tables", {"tables": self.tables()})
        return tables.join(self._around_tables)

    def tables(self) -> list[Table]:
        words = _words(self.env)
        return [
            Table(
                balance.currency.name,
                [words[name] for name in ("document", "date", "due_date", "open")],
                [row_of(self.env, balance, entry) for entry in balance.entries],
                [(words["total"], format_amount(self.env, balance.net, balance.currency))],
            )
            for balance in self.owed
        ]

    @cached_property
    def attached(self) -> models.Model:
        """The invoices that go with it. One that Odoo never sent has no PDF yet, which only wkhtmltopdf can make."""
        can_print = self.env["ir.actions.report"].get_wkhtmltopdf_state() in ("ok", "upgrade")
        invoices = self.draft.invoice_ids._origin.filtered(lambda one: can_print or one.invoice_pdf_report_id)
        return invoices[: MAX_ATTACHED if self.level.attaches_invoices else 0]

    def files(self) -> list[tuple[str, bytes]]:
        """Each PDF that the customer was sent, and the other invoices printed into one file."""
        files = [(pdf.name, pdf.raw) for pdf in self.attached.invoice_pdf_report_id]
        if unsent := self.attached.filtered(lambda one: not one.invoice_pdf_report_id):
            # As Odoo's portal prints them for this customer. The agent may read an invoice, but not its lines.
            content, kind = (
                self.env["ir.actions.report"].sudo()._render_qweb_pdf("account.account_invoices", unsent.ids)
            )
            name = unsent.name.replace("/", "_") if len(unsent) == 1 else _words(self.env)["invoices"]
            files.append((f"{name}.{kind}", content))
        return files

    @cached_property
    def _around_tables(self) -> list[Markup]:
        """A template without the mark gets the list at its end."""
        before, after, *_none = *_TABLE_PLACE.split(self._rendered("body_html"), maxsplit=1), ""
        return [Markup(before), Markup(after)]

    def _rendered(self, field: str) -> str:
        return self.level.template_id._render_field(field, [self.draft.id])[self.draft.id]


def row_of(env: api.Environment, balance: arrears.Balance, entry: arrears.Entry) -> list[str]:
    name, words = entry.move.name, _words(env)
    if not entry.due:
        name = f"{words['credit_note']} {name}" if entry.move.move_type == "out_refund" else words["paid"]
    days = (format_date(env, day) if day else "" for day in (entry.day, entry.due))
    return [name, *days, format_amount(env, entry.amount, balance.currency)]


def _words(env: api.Environment) -> dict[str, str]:
    return wordings().get((env.lang or "").partition("_")[0], wordings()["en"])


def _plain(markup: str) -> str:
    spaced = re.sub(r"(?=<(?:p|br|div|li|td)\b)", " ", markup)
    return " ".join(html.fragment_fromstring(spaced, create_parent="div").text_content().split())
