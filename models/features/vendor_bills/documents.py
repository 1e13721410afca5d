"""A bill's files, and their opened contents."""

import threading
from collections import OrderedDict
from typing import NamedTuple

from odoo import api, models
from odoo.tools import SQL

from ....lib.invoice.bundle import Bundle, Document, File, open_files, open_quickly
from ....lib.invoice.limits import MAX_BYTES, MAX_FILES, MAX_MEGABYTES
from ....lib.invoice.values import Problem
from ....lib.outside import outside

# Where Odoo keeps an e-invoice that it has imported. A file in any other field is not the bill's document.
IMPORTED_FIELD = "ubl_cii_xml_file"
# These may be gone on the next try.
_PASSING_PROBLEMS = ("too_slow", "reader_failed", "ocr_missing")
_MAX_KEPT_BUNDLES, _MAX_KEPT_CHARACTERS = 200, 1_000_000

_opened: OrderedDict[tuple, Bundle] = OrderedDict()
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
    """The ids of a bill's files. Mailed pictures and XML hang only on their message."""
    return SQL(
        """SELECT id FROM ir_attachment
            WHERE res_model = 'account.move' AND res_id = %(bill)s AND (res_field IS NULL OR res_field = %(field)s)
           UNION
           SELECT link.attachment_id FROM mail_message message
             JOIN message_attachment_rel link ON link.message_id = message.id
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


def opened(env: api.Environment, files: list[Attached]) -> Bundle:
    """Kept by content, so that a plan's steps, a preview and a resumed run read the files once."""
    key = tuple((file.name, file.checksum) for file in files)
    with _opened_lock:
        if key in _opened:
            _opened.move_to_end(key)
            return _opened[key]
    bundle = _past_a_limit(files) or _open(env, files, key)
    if not any(problem.code in _PASSING_PROBLEMS for problem in bundle.problems):
        with _opened_lock:
            _opened[key] = bundle
            while len(_opened) > 1 and (
                len(_opened) > _MAX_KEPT_BUNDLES
                or sum(len(kept.text) for kept in _opened.values()) > _MAX_KEPT_CHARACTERS
            ):
                _opened.popitem(last=False)
    return bundle


def _open(env: api.Environment, files: list[Attached], key: tuple) -> Bundle:
    attachments = env["ir.attachment"].sudo().with_context(bin_size=False).browse([file.id for file in files])
    contents = [File(attachment.name, attachment.raw or b"") for attachment in attachments]
    attachments.invalidate_recordset(["raw"], flush=False)
    return open_quickly(contents) or outside(("bill_files", key), lambda: open_files(contents))


def _past_a_limit(files: list[Attached]) -> Bundle | None:
    """Seen before any file is loaded."""
    if len({file.checksum for file in files}) > MAX_FILES:
        return Bundle([Document("", problem=Problem("too_many_files", {"limit": str(MAX_FILES)}))])
    for file in files:
        if file.size > MAX_BYTES:
            problem = Problem("file_too_large", {"file": file.name, "limit": str(MAX_MEGABYTES)})
            return Bundle([Document(file.name, problem=problem)])
    return None
