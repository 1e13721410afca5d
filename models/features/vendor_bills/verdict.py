"""What the playbook decides about a bill, before it changes anything."""

from dataclasses import dataclass
from typing import Literal

from odoo import models

from .stored_messages import StoredMessage

BILL_TYPES = ("in_invoice", "in_refund")
# A receipt is never filled, but a bill can be switched to one, and books the same invoice.
CHECKED_TYPES = (*BILL_TYPES, "in_receipt")

Action = Literal["skip", "merge", "duplicate", "fill", "leave"]
# What a person must see to.
Blocker = Literal["document", "addressee", "new_vendor", "vendor", "bank", "similar", "order", "coding", "other"]
OUTCOMES = {"skip": "skipped", "merge": "merged", "duplicate": "duplicate", "fill": "filled", "leave": "needs_human"}


@dataclass(frozen=True)
class Verdict:
    action: Action
    reason: StoredMessage
    blocker: Blocker | None = None
    # The twin, the duplicate, or the bills that might be one.
    others: models.Model | None = None


class NeedsReview(Exception):
    """The bill must wait for a person."""

    def __init__(self, blocker: Blocker, reason: StoredMessage, others: models.Model | None = None) -> None:
        super().__init__(reason)
        self.verdict = Verdict("leave", reason, blocker, others)
