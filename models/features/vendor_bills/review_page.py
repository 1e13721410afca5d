"""What a reviewer sees on a bill: the alert above it, and the AI Review tab."""

from markupsafe import Markup

from odoo import models

from .notes import bullets, paragraphs
from .problem_messages import CHECKS, SOURCES
from .status import Standing
from .stored_messages import render

# Checks that held at the fill, and that an edit can undo.
_OF_AMOUNTS = ("bill_equals_document", "local_tax_agrees")


def alert_for(bill: models.Model, standing: Standing) -> Markup:
    env, review = bill.env, bill.ai_skills_review_id
    warnings, others = standing.warnings, bill.browse([double.bill.id for double in standing.doubles])
    if review.outcome == "replaced" and bill.state == "cancel":
        warnings, others = [review.reason_words], review.sudo().other_ids.with_env(env)
    parts = list(dict.fromkeys(render(env, warning) for warning in warnings))
    links = _links(others) if parts else ""
    return paragraphs([*parts, links and env._("See %s.", links)])


def details_for(bill: models.Model, standing: Standing) -> Markup:
    env, review = bill.env, bill.ai_skills_review_id
    undone = {*(_OF_AMOUNTS if standing.differences else ()), *(["no_duplicate"] if standing.doubles else ())}
    checks = [env._(CHECKS[code]) for code in review.checks or [] if code in CHECKS.keys() - undone]
    bases = dict(bill.line_ids._fields["ai_skills_basis"]._description_selection(env))
    lines = [
        (line.name, line.account_id.display_name, bases[line.ai_skills_basis], _links(line.ai_skills_source_id))
        for line in bill.invoice_line_ids.filtered("ai_skills_basis")
    ]
    columns = (env._("Line"), env._("Account"), env._("Coded by"), env._("Learnt from"))
    sections = [
        ("col-lg-7", env._("Read from %s", env._(SOURCES[review.source])), _table(review.facts)),
        ("col-lg-5", env._("Checks passed"), checks and bullets(checks)),
        ("col-12", env._("Where each line was learnt"), lines and _table(lines, columns)),
    ]
    section = Markup('<div class="%s"><h5 class="mt-3">%s</h5>%s</div>')
    return Markup('<div class="row">%s</div>') % Markup().join(section % one for one in sections if one[2])


def _links(bills: models.Model) -> Markup:
    link = Markup('<a href="/odoo/account.move/%s">%s</a>')
    return Markup(", ").join(link % (bill.id, bill.display_name) for bill in bills._filtered_access("read"))


def _table(rows: list, columns: tuple = ()) -> Markup:
    head = Markup().join(Markup("<th>%s</th>") % column for column in columns)
    body = (Markup().join(Markup("<td>%s</td>") % (cell or "") for cell in row) for row in rows)
    return Markup('<table class="table table-sm">%s</table>') % Markup().join(
        Markup("<tr>%s</tr>") % cells for cells in (head, *body) if cells
    )
