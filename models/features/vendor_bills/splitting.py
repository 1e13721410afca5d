"""Give each invoice in a draft's files a draft of its own. The files that came stay as they are, as originals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from markupsafe import Markup

from odoo import models
from odoo.exceptions import UserError

from ....lib.invoice.bundle import Document, File, kind_of
from ....lib.invoice.extraction import Effort, cut
from ....lib.invoice.splitting import bills_in, may_need_splitting
from ....lib.invoice.values import Hints, Problem
from . import notes
from .analysis import BillAnalysis
from .documents import Attached, attach, bytes_of, contents_of, has_document, page_store
from .problem_messages import render_problem


class Part(NamedTuple):
    """A file for one of the bills, and the attachment that it was taken from."""

    bill_index: int
    file: File
    original_id: int


def planned_bills(analysis: BillAnalysis) -> list[list[Document]]:
    """Return the documents of each bill, the draft's own first, or nothing if there is nothing to split."""
    if not analysis.is_read or not may_need_splitting(analysis.bundle, analysis.reading):
        return []
    parties = analysis.parties
    hints = Hints(own_names=tuple(parties.ours.mapped("name")), own_tax_numbers=tuple(parties.own_numbers))
    bills = bills_in(analysis.bundle, analysis.reading, hints)
    if analysis.stage == "imported":
        # Odoo has put the e-invoice's lines on this draft.
        bills.sort(key=lambda documents: not any(document.einvoices for document in documents))
    return bills


def check_may_split(bill: models.Model) -> None:
    """The agent can't create a bill. Its group lets it give a draft's further invoices drafts, and nothing else."""
    bill.check_access("write")
    if not bill.env.user.has_group("ai_skills.group_bill_agent"):
        bill.browse().check_access("create")


def split_as_planned(analysis: BillAnalysis, bills: list[list[Document]]) -> models.Model:
    """Return the new drafts."""
    emptied: list[int] = []
    drafts = _share_out(analysis.bill, len(bills), _parts(analysis, bills, emptied))
    _mark_as_originals(analysis.bill, emptied)
    return drafts


def split_at(bill: models.Model, file: Attached, page_ranges: Sequence[range]) -> models.Model:
    """Split one PDF or TIFF where a person says. Return the new drafts."""
    whole = File(file.name, bytes_of(bill.env, file.id))
    parts = (Part(at, _cut(bill, whole, pages, with_xml=not at), file.id) for at, pages in enumerate(page_ranges))
    drafts = _share_out(bill, len(page_ranges), parts)
    _mark_as_originals(bill, [file.id])
    return drafts


def name_of(document: Document) -> str:
    return _name_of_pages(document.name, document.page_range) if document.page_range else document.name


def _parts(analysis: BillAnalysis, bills: list[list[Document]], emptied: list[int]) -> Iterator[Part]:
    """Yield the files to attach, one at a time. Add to `emptied` each attachment that they stand for."""
    homes: dict[str, list[tuple[int, Document]]] = defaultdict(list)
    for index, documents in enumerate(bills):
        for document in documents:
            homes[document.checksum].append((index, document))
    # A PDF is cut anew if it has several invoices, on its pages or embedded.
    to_cut = {
        checksum
        for checksum, places in homes.items()
        if len(
            {
                at
                for at, documents in enumerate(bills)
                for one in documents
                if checksum in (one.checksum, one.enclosed_in)
            }
        )
        > 1
    }
    left = set(homes)
    for attached in analysis.files:
        effort = Effort(page_store(analysis.env))
        for file, opened in contents_of(analysis.env, attached, effort, has_document(analysis.files)):
            places = homes.get(opened.checksum, [])
            if opened.is_packed or opened.checksum in to_cut or any(index for index, _document in places):
                emptied.append(attached.id)
            if opened.checksum not in left or not file.data or places[0][1].source != attached.checksum:
                continue
            left.remove(opened.checksum)
            for index, document in places:
                if opened.checksum in to_cut:
                    pages = document.page_range or range(len(document.pages))
                    yield Part(index, _cut(analysis.bill, file, pages, bool(document.einvoices)), attached.id)
                elif document.enclosed_in in to_cut or (not document.enclosed_in and (index or document.is_packed)):
                    yield Part(index, file, attached.id)
    if left:
        name = homes[left.pop()][0][1].name
        raise UserError(analysis.env._("“%s” could not be taken out of its file, so nothing was split.", name))


def _cut(bill: models.Model, file: File, pages: range, with_xml: bool) -> File:
    contents = cut(kind_of(file) or "pdf", file.data, list(pages), with_xml, page_store(bill.env))
    if problem := contents.problem:
        raise UserError(render_problem(bill.env, Problem(problem.code, {**problem.details, "file": file.name})))
    return File(_name_of_pages(file.name, pages), contents.files[0][1])


def _name_of_pages(name: str, pages: range) -> str:
    return f"{PurePath(name).stem} ({pages[0] + 1}{f'-{pages[-1] + 1}' if len(pages) > 1 else ''}).pdf"


def _share_out(bill: models.Model, count: int, parts: Iterator[Part]) -> models.Model:
    check_may_split(bill)
    bill = bill.with_context(skip_is_manually_modified=True)
    shared = {
        "move_type": "in_invoice",
        "journal_id": bill.journal_id.id,
        "invoice_source_email": bill.invoice_source_email,
    }
    drafts = bill.sudo().create([dict(shared) for _index in range(count - 1)]).with_env(bill.env)
    bills = bill | drafts
    files = [bill.env["ir.attachment"] for _bill in bills]
    for part in parts:
        files[part.bill_index] |= attach(bills[part.bill_index], *part.file, ai_skills_original_id=part.original_id)
    for one, own in zip(bills, files, strict=True):
        if shown := own.filtered(lambda file: file.mimetype.startswith(("application/pdf", "image/"))):
            one.sudo().message_main_attachment_id = shown[0]
        one._message_log(body=_note(own, drafts if one == bill else bill, is_first=one == bill))
    return drafts


def _note(files: models.Model, related: models.Model, is_first: bool) -> Markup:
    env, link = files.env, Markup('<a href="/web/content/%s?download=true">%s</a>')
    originals = Markup(", ").join(link % (file.id, file.name) for file in files.sudo().ai_skills_original_id)
    if is_first:
        others = related and env._(
            "The other invoices in its files have drafts of their own: %s.", notes.links(related)
        )
    else:
        others = env._("It came together with %s.", notes.links(related))
    return notes.paragraphs([originals and env._("This bill's document was taken from %s.", originals), others])


def _mark_as_originals(bill: models.Model, ids: list[int]) -> None:
    originals = bill.env["ir.attachment"].sudo().browse(set(ids))
    originals.ai_skills_is_original = True
    # Odoo 19 leaves a mailed zip on its message alone, where a link to it would open for nobody.
    homeless = originals.filtered(lambda file: not file.res_id and not file.public)
    homeless.write({"res_model": bill._name, "res_id": bill.id})
