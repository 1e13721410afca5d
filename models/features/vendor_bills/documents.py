"""A bill's files, and their opened contents."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from odoo import api, models
from odoo.tools import SQL, config

from ....lib.invoice.bundle import Bundle, Document, File, Opened, bundle_of, is_document, open_file
from ....lib.invoice.extraction import Effort, Store
from ....lib.invoice.limits import MAX_BYTES, MAX_CHARACTERS, MAX_FILES, MAX_MEGABYTES, TRANSIENT_PROBLEMS
from ....lib.invoice.ocr import engine
from ....lib.invoice.values import Problem
from ...core.runs.calls import current_call

# Where Odoo keeps an e-invoice that it has imported. A file in any other field is not the bill's document.
IMPORTED_FIELD = "ubl_cii_xml_file"
_MAX_KEPT_FILES, _MAX_KEPT_CHARACTERS = 200, MAX_CHARACTERS // 4

# Each file's documents, and the length of their text.
_opened: OrderedDict[tuple, tuple[list[Document], int]] = OrderedDict()
_opened_lock = threading.Lock()


class Attached(NamedTuple):
    id: int
    name: str
    checksum: str
    size: int
    mimetype: str

    @property
    def is_page(self) -> bool:
        return self.mimetype.startswith(("application/pdf", "image/"))


def files_query(bill_id: SQL | int) -> SQL:
    """The ids of a bill's files, but for originals that were split. Mailed pictures hang only on their message."""
    return SQL(
        """SELECT id FROM ir_attachment
            WHERE res_model = 'account.move' AND res_id = %(bill)s AND (res_field IS NULL OR res_field = %(field)s)
              AND ai_skills_is_original IS NOT TRUE
           UNION
           SELECT link.attachment_id FROM mail_message message
             JOIN message_attachment_rel link ON link.message_id = message.id
             JOIN ir_attachment mailed ON mailed.id = link.attachment_id AND mailed.ai_skills_is_original IS NOT TRUE
            WHERE message.model = 'account.move' AND message.res_id = %(bill)s
              AND message.message_type != 'user_notification'""",
        bill=bill_id,
        field=IMPORTED_FIELD,
    )


def files_of(bill: models.Model) -> list[Attached]:
    """Whoever may read the bill may read these, as in its chatter."""
    bill.check_access("read")
    bill.env["ir.attachment"].flush_model()
    bill.env["mail.message"].flush_model()
    query = SQL(
        """SELECT id, name, COALESCE(checksum, ''), COALESCE(file_size, 0), COALESCE(mimetype, '') FROM ir_attachment
            WHERE id = ANY(ARRAY(%s)) AND type = 'binary' ORDER BY id""",
        files_query(bill.id),
    )
    return [Attached(*row) for row in bill.env.execute_query(query)]


def opened(env: api.Environment, files: list[Attached], effort: Effort | None = None) -> Bundle:
    """Open the files, holding one at a time. In a worker, slow ones suspend the caller, a slice at a time."""
    distinct = list({file.checksum: file for file in reversed(files)}.values())[::-1]
    if len(distinct) > MAX_FILES:
        return Bundle([Document("", problem=Problem("too_many_files", {"limit": str(MAX_FILES)}))])
    effort, beside = effort or Effort(page_store(env)), has_document(files)
    return bundle_of(document for file in distinct for document in _documents_in(env, file, effort, beside))


def has_document(files: list[Attached]) -> bool:
    """Whether small pictures among these are logos."""
    return any(is_document(file.name) or file.mimetype == "application/pdf" for file in files)


def page_store(env: api.Environment) -> Store:
    """Beside the attachments, where all of a database's workers can reach it."""
    call = current_call.get(None)
    return Store(Path(config.filestore(env.cr.dbname)) / "ai_skills_pages", attempt=call.run.id if call else None)


def _documents_in(env: api.Environment, file: Attached, effort: Effort, beside_document: bool) -> list[Document]:
    """Kept by content, so that a plan's steps, a preview and a resumed run open a file once."""
    key = (file.name, file.checksum, beside_document, engine())
    with _opened_lock:
        if key in _opened:
            _opened.move_to_end(key)
            return _opened[key][0]
    documents = [document for _file, document in contents_of(env, file, effort, beside_document)]
    if not any(document.problem and document.problem.code in TRANSIENT_PROBLEMS for document in documents):
        length = sum(len(document.printed_text) + len(document.xml_text) for document in documents)
        with _opened_lock:
            _opened[key] = documents, length
            while len(_opened) > 1 and (
                len(_opened) > _MAX_KEPT_FILES or sum(kept[1] for kept in _opened.values()) > _MAX_KEPT_CHARACTERS
            ):
                _opened.popitem(last=False)
    return documents


def contents_of(env: api.Environment, file: Attached, effort: Effort, beside_document: bool) -> Iterator[Opened]:
    """Yield the documents in a file, each with the file that holds just it."""
    data = bytes_of(env, file.id) if file.size <= MAX_BYTES else b""
    if data or not file.size:
        yield from open_file(File(file.name, data), effort, beside_document)
        return
    # Odoo gives no content where its store fails, as a network drive may for a moment.
    problem = Problem(
        "file_too_large" if file.size > MAX_BYTES else "file_missing", {"file": file.name, "limit": str(MAX_MEGABYTES)}
    )
    yield File(file.name, b""), Document(file.name, problem=problem, checksum=file.checksum, source=file.checksum)


def bytes_of(env: api.Environment, attachment_id: int) -> bytes:
    """Read one file alone, and leave it out of the ORM's cache: 50 large ones would pass a worker's memory limit."""
    attachment = env["ir.attachment"].sudo().with_context(bin_size=False).browse(attachment_id)
    data = attachment.raw or b""
    attachment.invalidate_recordset(["raw", "db_datas"], flush=False)
    return data


def attach(bill: models.Model, name: str, data: bytes, **values: int) -> models.Model:
    """Add a file to a bill just as it is: Odoo would shrink a photo."""
    attachments = bill.env["ir.attachment"].with_context(image_no_postprocess=True)
    file = attachments.create({"name": name, "raw": data, "res_model": bill._name, "res_id": bill.id, **values})
    file.invalidate_recordset(["raw", "db_datas"])
    return file.with_env(bill.env)
