"""What is kept of scans that were read, and when an agent tries a file again that could not be read."""

import uuid
from importlib.util import find_spec

from odoo import api, fields, models

from ....lib.invoice.ocr import engine
from .documents import page_store

# A scan whose bill is taken up again after this is read anew.
KEEP_PAGES_SECONDS = 7 * 24 * 3600


class IrAttachment(models.Model):
    _inherit = "ir.attachment"

    @api.autovacuum
    def _ai_skills_drop_old_pages(self) -> None:
        page_store(self.env).drop_older_than(KEEP_PAGES_SECONDS)


def cure_keys(bills: models.Model) -> dict[int, str]:
    """For bills that wait for a fault of the server's: a key that changes when the fault may be gone."""
    cures = {
        "ocr_missing": engine(),
        "heic_missing": bool(find_spec("pi_heif")),
        "too_slow": fields.Date.today(),
        # On each round.
        "reader_failed": uuid.uuid4(),
        "file_missing": uuid.uuid4(),
    }
    domain = [("move_id", "in", bills.ids), ("blocker", "=", "document")]
    reviews = bills.env["ai.bill.review"].sudo().search_fetch(domain, ["move_id", "reason_words"])
    return {
        review.move_id.id: "".join(
            f" {cure}" for code, cure in cures.items() if f"'{code}'" in str(review.reason_words)
        )
        for review in reviews
    }
