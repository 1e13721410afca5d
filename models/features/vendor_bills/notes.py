"""What the playbook tells people: facts as they were read, chatter notes and To-Dos."""

from collections.abc import Iterable
from decimal import Decimal

from markupsafe import Markup

from odoo import fields, models

from .analysis import BillAnalysis
from .header import own_rate
from .problem_messages import SOURCES
from .stored_messages import StoredMessage, _lt, amount, day, joined, render


def money(analysis: BillAnalysis, value: Decimal | None) -> StoredMessage:
    if value is None:
        return ""
    currency = analysis.env["res.currency"].browse(analysis.read_values.get("currency_id"))
    return amount(float(value), currency) if currency else f"{value:f} {analysis.invoice.currency or ''}".strip()


def facts(analysis: BillAnalysis) -> list[list[StoredMessage]]:
    """Pairs of a label and what was read."""
    invoice = analysis.invoice
    rate = own_rate(invoice, analysis.company)
    read = [
        (_lt("Supplier"), ", ".join(filter(None, [invoice.supplier.name, *invoice.supplier.tax_numbers]))),
        (_lt("Contact"), joined([analysis.contact.name, analysis.vendor.evidence], ", ") if analysis.vendor else ""),
        (_lt("Credit note") if invoice.kind == "credit_note" else _lt("Number"), invoice.number),
        (_lt("Cites"), ", ".join(invoice.cited_numbers)),
        (_lt("Issued"), day(invoice.issue_date)),
        (_lt("Fulfilled"), day(invoice.delivery_date)),
        (_lt("Due"), day(invoice.due_date)),
        (_lt("Net"), money(analysis, invoice.net)),
        (_lt("Tax"), money(analysis, invoice.tax)),
        (_lt("Total"), money(analysis, invoice.total)),
        (_lt("Exchange rate"), f"{rate:.6g} {invoice.local_currency}" if rate else ""),
        (_lt("Bank account"), ", ".join(invoice.bank_accounts)),
        (_lt("Payment reference"), invoice.payment_reference),
    ]
    return [[label, value] for label, value in read if value]


def fact_list(review: models.Model) -> Markup:
    return bullets(f"{label}: {value}" for label, value in review.facts or [])


def fill_note(analysis: BillAnalysis, review: models.Model, warnings: list[StoredMessage]) -> Markup:
    """In the language of the review's environment."""
    env, lines = review.env, analysis.proposal.lines
    sources = analysis.bill.browse(dict.fromkeys(line.match.bill for line in lines if line.match.bill))
    parts: list[str] = [env._("Filled from %s:", env._(SOURCES[analysis.invoice.source])), fact_list(review)]
    if not analysis.proposal.is_itemised:
        parts.append(env._("The item table could not be proven, so there is one line for each tax rate."))
    if sources:
        parts.append(env._("Accounts and taxes follow %s.", links(sources[:10])))
    if any(line.match.basis == "person" for line in lines):
        parts.append(env._("Where no earlier bill settled them, the account and tax are those that a person chose."))
    if warnings:
        parts += [env._("To check:"), bullets(render(env, warning) for warning in warnings)]
    return paragraphs(parts)


def bullets(items: Iterable[str]) -> Markup:
    return Markup("<ul>%s</ul>") % Markup().join(Markup("<li>%s</li>") % item for item in items)


def paragraphs(parts: Iterable[str]) -> Markup:
    return Markup().join(Markup("<div>%s</div>") % part for part in parts if part)


def links(bills: models.Model) -> Markup:
    return Markup(", ").join(
        bill._get_html_link(title=bill.name if bill.name and bill.name != "/" else None) for bill in bills
    )


def schedule_todo(reviews: models.Model, reviewer: models.Model, summary: str, note: str = "") -> None:
    """A bill has at most one. It sends no mail, since a hundred bills would send a hundred."""
    values = {"summary": summary, "note": note or False, "date_deadline": fields.Date.context_today(reviews)}
    if todos := reviews.todo_id.filtered("active"):
        todos.write(values)
    if without := reviews.filtered(lambda review: not review.todo_id.active):
        bills = without.move_id.with_context(mail_activity_quick_update=True)
        todos = bills.activity_schedule("mail.mail_activity_data_todo", user_id=reviewer.id, **values)
        for review, todo in zip(without, todos or (), strict=False):
            review.todo_id = todo
