"""Mails to the bills' address that Odoo would lose: it bounces one with only a link, and Odoo 18 deletes a zip."""

from email.message import EmailMessage
from typing import Any

from odoo import api, models

from ....lib.invoice.bundle import CONTAINER_SUFFIXES, is_document
from ....lib.invoice.containers import invoice_links
from ....lib.invoice.limits import LOGO_BYTES

_UNKNOWN_TO_ODOO = (*CONTAINER_SUFFIXES, ".heic", ".heif", ".isdoc")


class AccountMove(models.Model):
    _inherit = "account.move"

    @api.model
    def _routing_check_route(
        self, message: EmailMessage, message_dict: dict[str, Any], route: tuple, raise_exception: bool = True
    ) -> tuple:
        """Attach the mail itself, so that it gets a draft, which waits and shows the link as text."""
        model, thread_id, values = route[:3]
        is_new_bill = model == self._name and not thread_id and (values or {}).get("move_type") == "in_invoice"
        files = message_dict["attachments"]
        if is_new_bill and all(
            len(file.content) < LOGO_BYTES and file.info.get("cid") and not is_document(file.fname) for file in files
        ):
            text = f"{message_dict.get('subject') or ''}\n{message_dict.get('body') or ''}"
            if invoice_links(text, is_html=True):
                files.append(self._Attachment("mail.eml", message.as_bytes(), {}))
        return super()._routing_check_route(message, message_dict, route, raise_exception=raise_exception)

    def _check_and_decode_attachment(self, attachments: models.Model) -> Any:
        """Keep from Odoo 18's importer the files that only we can open. Odoo 19 never calls this."""
        ours = attachments.filtered(lambda file: file.name.lower().endswith(_UNKNOWN_TO_ODOO))
        return super()._check_and_decode_attachment(attachments - ours)
