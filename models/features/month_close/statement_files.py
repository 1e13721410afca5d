"""From a statement's file to its rows and its vendor."""

from collections import Counter

from odoo import api, models
from odoo.exceptions import UserError

from ....lib import office
from ....lib.decoding import decoded
from ....lib.invoice import statements
from ....lib.invoice.bundle import Bundle, Document, File, kind_of, open_files
from ....lib.invoice.extraction import Effort
from ....lib.invoice.limits import MAX_BYTES, MAX_MEGABYTES
from ....lib.invoice.statements import Statement
from ..vendor_bills.documents import page_store
from ..vendor_bills.stored_messages import problem, render
from ..vendor_bills.vendors import Parties
from ..vendor_bills.verdict import BILL_TYPES

_MAX_NUMBERS = 200


def read_statement(env: api.Environment, name: str, data: bytes) -> tuple[Statement, models.Model]:
    """Return it with its vendor, where the file or its invoice numbers tell that. Raises `UserError`."""
    if len(data) > MAX_BYTES:
        raise UserError(env._("%(file)s is larger than %(limit)s MB.", file=name, limit=MAX_MEGABYTES))
    try:
        statement, bundle = _from_pages(env, File(name, data)) if kind_of(File(name, data)) else _from_table(env, data)
    except (statements.TooManyRows, office.TooLarge) as error:
        raise UserError(
            env._("%(file)s has more than %(limit)s rows.", file=name, limit=statements.MAX_ROWS)
        ) from error
    if not statement.items:
        raise UserError(
            env._(
                "No list of invoices was found in %s. It must be a PDF, a picture, a CSV or an XLSX file, with a "
                "heading over the invoice numbers and one over the amounts.",
                name,
            )
        )
    return statement, Parties(env.company, bundle).likely_vendor() or _vendor_by_numbers(env, statement)


def _from_pages(env: api.Environment, file: File) -> tuple[Statement, Bundle]:
    bundle = open_files([file], Effort(page_store(env)))
    for found in bundle.problems:
        raise UserError(render(env, problem(found)))
    return statements.read_pages([page for document in bundle.documents for page in document.pages]), bundle


def _from_table(env: api.Environment, data: bytes) -> tuple[Statement, Bundle]:
    text = office.text_of(data) if data.startswith(b"PK") else decoded(data, env.company.country_code)
    return statements.read_table(text), Bundle([Document("", xml_text=text[:2000])])


def _vendor_by_numbers(env: api.Environment, statement: Statement) -> models.Model:
    """The one vendor that has billed us these numbers with these amounts."""
    listed = {item.number: abs(float(item.value)) for item in statement.items[-_MAX_NUMBERS:] if item.number}
    domain = [("move_type", "in", BILL_TYPES), ("state", "!=", "cancel"), ("ref", "in", list(listed))]
    bills = env["account.move"].search([*domain, ("company_id", "=", env.company.id)])
    votes = Counter(one.commercial_partner_id for one in bills if abs(one.amount_total - listed[one.ref]) < 1)
    return next(iter(votes)) if len(votes) == 1 else env["res.partner"]
