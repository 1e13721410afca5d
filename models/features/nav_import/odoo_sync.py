"""Working beside `l10n_hu_edi_receive`, whose button "Sync with NAV" imports the same invoices.

That sync skips an invoice if a bill has its number, and its vendor's tax number spelt in one way. So a draft of ours
that only waits would keep an invoice out, and a filled one of a vendor entered as HU12345678 would be doubled. It also
keeps no record of what it skips. It offers no hook and loads after us, so its reading of NAV's list is wrapped.
"""

from collections.abc import Callable
from copy import deepcopy
from functools import wraps
from typing import Any

from lxml import etree

from odoo import api, models

from .... import compat
from ....lib.nav.answers import read_digest
from .ai_nav_invoice import key_of
from .drafts import was_rejected
from .links import bills_of

_HIDDEN = "ai_skills_hidden_from_nav_sync"


class AccountMove(models.Model):
    _inherit = "account.move"

    def _register_hook(self) -> None:
        read_list = getattr(type(self), compat.NAV_SYNC_READS_LIST, None)
        if read_list and not hasattr(read_list, "ai_skills_wraps"):
            setattr(type(self), compat.NAV_SYNC_READS_LIST, _beside_our_drafts(read_list))
        return super()._register_hook()

    @api.model
    def _search(self, domain: Any, *args: Any, **kwargs: Any) -> Any:
        if hidden := self.env.context.get(_HIDDEN):
            domain = compat.all_of([domain, [("id", "not in", list(hidden))]])
        return super()._search(domain, *args, **kwargs)


def _beside_our_drafts(read_list: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(read_list)
    def wrapper(moves: models.Model, answer: etree._Element, *args: Any, **kwargs: Any) -> Any:
        company = next(iter(args), None) or kwargs.get("company") or moves.env.company
        answer = deepcopy(answer)
        entries = {entry: read_digest(entry) for entry in answer.iterfind("{*}invoiceDigestResult/{*}invoiceDigest")}
        invoices = moves.env["ai.nav.invoice"].sudo()._record(company.sudo(), list(entries.values()))
        taken, hidden = set(), []
        for invoice, bills in bills_of(invoices).items():
            if invoice.checksum or not all(map(_is_unfilled_draft, bills)):
                taken.add(invoice._key())
            hidden += bills.ids
        for entry, digest in entries.items():
            if key_of(digest) in taken:
                entry.getparent().remove(entry)
        return read_list(moves.with_context(**{_HIDDEN: hidden}), answer, *args, **kwargs)

    vars(wrapper)["ai_skills_wraps"] = True
    return wrapper


def _is_unfilled_draft(bill: models.Model) -> bool:
    """Whether it is a draft that we read and could not fill, be it cancelled since."""
    is_booked = was_rejected(bill) if bill.state == "cancel" else bill.amount_total or bill.state == "posted"
    return bool(bill.ai_skills_review_id) and not is_booked
