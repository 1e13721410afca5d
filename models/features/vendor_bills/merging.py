"""Giving a draft's document to another bill, such as its NAV twin."""

from dataclasses import replace

from odoo import models
from odoo.tools import is_html_empty

from ....lib.invoice.bundle import Bundle, Document
from ....lib.invoice.values import Invoice, Reading
from .analysis import BillAnalysis
from .documents import IMPORTED_FIELD, files_of
from .filling import write_draft
from .snapshot import plain
from .stored_messages import StoredMessage, day, field_label, joined


def check_may_merge(bill: models.Model, twin: models.Model) -> None:
    """The agent can't write a posted bill. Its group lets it add a document to one, and nothing else."""
    bill.check_access("unlink")
    twin.check_access("read" if bill.env.user.has_group("ai_skills.group_bill_agent") else "write")


def move_documents(analysis: BillAnalysis, twin: models.Model) -> None:
    """Files, mail, activities and followers. Each would go with the draft if that were deleted first."""
    bill, target = analysis.bill.sudo(), twin.sudo().with_context(skip_is_manually_modified=True)
    attachments = bill.env["ir.attachment"]
    own = attachments.search([("res_model", "=", bill._name), ("res_id", "=", bill.id)], order="id")
    # A message can also carry a file that belongs to another record or to everyone, or is the NAV XML.
    files = own | attachments.browse([file.id for file in files_of(bill)]).filtered(
        lambda file: (
            ((file.res_model, file.res_id) == (bill._name, bill.id) or not (file.res_id or file.public))
            and file.res_field in (False, IMPORTED_FIELD)
        )
    )
    shown = (
        bill.message_main_attachment_id & files or files.filtered(lambda file: "pdf" in file.mimetype)[:1] or files[:1]
    )
    files.write({"res_model": twin._name, "res_id": twin.id, "res_field": False, "company_id": twin.company_id.id})
    bill.with_context(skip_is_manually_modified=True).message_main_attachment_id = False
    if not (target.message_main_attachment_id.mimetype or "").startswith(("application/pdf", "image/")):
        target.message_main_attachment_id = shown
    bill.invalidate_recordset(["message_ids"])
    written = bill.message_ids.filtered(lambda one: one.message_type != "notification" or one.attachment_ids)
    written.write({"res_id": twin.id, "parent_id": False})
    analysis.review.todo_id.unlink()
    bill.invalidate_recordset(["activity_ids"])
    bill.activity_ids.write({"res_id": twin.id})
    target._message_subscribe(bill.message_partner_ids.ids)
    (bill | target).invalidate_recordset(["attachment_ids", "message_ids", "activity_ids"])


def carry_over_typed(analysis: BillAnalysis, twin: models.Model) -> list[StoredMessage]:
    """Give a draft twin what a person typed on ours. Gives the values that it could not take, for them to enter."""
    bill = analysis.bill
    typed = [name for name in ("payment_reference", "invoice_date_due") if name in analysis.typed.values]
    names = [name for name in (*typed, "invoice_origin") if bill[name] and bill[name] != twin[name]]
    is_open = twin.state == "draft" and twin.auto_post == "no"
    # A draft always has a due date.
    taken = {name: plain(bill[name]) for name in names if is_open and (name == "invoice_date_due" or not twin[name])}
    if taken:
        write_draft(twin, {**taken, **({"invoice_payment_term_id": False} if "invoice_date_due" in taken else {})}, [])
    return [
        joined([field_label(name), day(bill[name]) if name == "invoice_date_due" else bill[name]], ": ")
        for name in names
        if name not in taken
    ]


def holds_nothing(bill: models.Model) -> bool:
    """Whether deleting the draft would lose nothing."""
    kept_in_fields = [("res_model", "=", bill._name), ("res_id", "=", bill.id), ("res_field", "!=", False)]
    return not (
        bill.invoice_line_ids.filtered("name")
        or bill._ai_skills_product_lines()
        or bill.posted_before
        or not is_html_empty(bill.narration)
        or (bill.env["ir.attachment"].sudo().search_count(kept_in_fields))
    )


def with_e_invoice(twin: models.Model, stated: Invoice) -> BillAnalysis:
    """Analyse a filled draft as an empty one that has this e-invoice, and what only its page said."""
    analysis, printed = BillAnalysis(twin), twin.sudo().ai_skills_review_id._invoice()
    optional = ("due_date", "delivery_date", "payment_reference", "bank_accounts", "prepaid", "cash_accounting")
    invoice = replace(stated, **{name: getattr(stated, name) or getattr(printed, name) for name in optional})
    analysis.stage, analysis.bundle = "empty", Bundle([Document("", einvoices=[Reading(invoice)])])
    return analysis
