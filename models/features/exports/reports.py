"""Odoo's own reports, as its Print menu offers them, within Closed Data."""

from ast import literal_eval

from odoo import api, models
from odoo.exceptions import UserError
from odoo.tools.safe_eval import safe_eval, time

from .... import compat
from ...core.records.copies import TEXT, Target
from ...core.runs.calls import Refusal


def reports_for(records: models.Model) -> models.Model:
    """Those that the user's groups allow, and that fit every one of the records."""
    bound = records.env["ir.actions.actions"].get_bindings(records._name).get("report", ())
    reports = records.env["ir.actions.report"].sudo().search([("id", "in", [one["id"] for one in bound])], order="id")
    return reports.filtered(lambda one: records.filtered_domain(literal_eval(one.domain or "[]")) == records)


def printed(report: models.Model, records: models.Model) -> tuple[str, bytes]:
    """The file's name and content. Nothing is attached to the records."""
    env, printer = records.env, records.env["ir.actions.report"].with_context(report_pdf_no_attachment=True)
    if report.report_type == "qweb-pdf":
        _check_can_make_pdfs(printer)
    if closed := env["ai.closure"]._closed("read"):
        # Then the cache will hold just the fields that the report has read.
        printer = printer.with_context(prefetch_fields=False)
        env.invalidate_all()
    content, kind = printer._render(report.id, records.ids)
    is_named = len(records) == 1 and report.print_report_name
    name = (
        safe_eval(report.print_report_name, {"object": records.with_env(printer.env), "time": time})
        if is_named
        else report.name
    )
    _check_nothing_was_read(env, closed)
    return f"{name}.{'txt' if kind == 'text' else kind}", content


def _check_can_make_pdfs(printer: models.Model) -> None:
    env, state = printer.env, printer.get_wkhtmltopdf_state()
    if state == "workers":
        raise UserError(env._("Odoo makes PDFs only with two or more workers. An administrator can set that."))
    if state not in ("ok", "upgrade"):
        raise UserError(env._("Odoo makes PDFs with the program wkhtmltopdf, which an administrator must install."))


def _check_nothing_was_read(env: api.Environment, closed: frozenset[Target]) -> None:
    listed = env["ai.closure"]._listed("read") if closed else set()
    for model_name, name in sorted(closed, key=str):
        model = env.get(model_name)
        for field in () if model is None else model._fields.values():
            # A text that is put together on the fly, such as an address, shows itself by what it is made of.
            counts = field.store or field.type not in TEXT or (model_name, field.name) in listed
            if name in (None, field.name) and field.name != "id" and counts and compat.is_cached(model, field):
                what = env["ir.model"]._get(model_name).name + (f" > {field._description_string(env)}" if name else "")
                raise Refusal(env._("This report uses %s, which is closed to the AI. A person can print it.", what))
