from typing import Annotated, Any

from odoo import models
from odoo.exceptions import UserError

from ....lib.invoice.extraction import Effort
from ....lib.invoice.file_grouping import bills_among, may_be_a_bill
from ....lib.message import _lt
from ....lib.toolspec import Id, tool
from ...core.chat.limits import MAX_FILES
from ...core.runs.calls import current_call
from ...runs.preview import Preview, Table
from .documents import Attached, attach, bytes_of, opened, page_store


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("write", label=_lt("Making draft bills from the files"), draft_only=True, needs_chat=True)
    def _create_draft_bills(
        self, attachment_ids: Annotated[list[Id], {"minItems": 1, "maxItems": MAX_FILES}]
    ) -> dict[str, Any]:
        """Book files that the user attached to this conversation as draft vendor bills.

        Give all the files in one call. Each draft is then completed from its document, and the result says how it went.
        """
        files = self._uploaded_bills(attachment_ids)
        attached = [Attached(file.id, file.name, file.checksum, file.file_size, file.mimetype) for file in files]
        # One for all the files, or each would have seconds of its own in this one step.
        effort = Effort(page_store(self.env))
        groups = bills_among(files.mapped("name"), lambda index: opened(self.env, [attached[index]], effort))
        return {"drafts": [self._draft_for(files.browse([files.ids[index] for index in group])) for group in groups]}

    def _create_draft_bills_preview(self, attachment_ids: list[int]) -> Preview:
        files = self._uploaded_bills(attachment_ids)
        table = Table(self.env._("Files"), [self.env._("Name")], [[file.name] for file in files])
        title = self.env._("Make draft vendor bills from these files")
        fingerprint = " ".join(files.mapped("checksum"))
        return Preview(title, "account.move", tables=[table], only_creates=True, fingerprint=fingerprint)

    def _uploaded_bills(self, attachment_ids: list[int]) -> models.Model:
        """A file that was dropped twice counts once."""
        self.env["account.move"].check_access("create")
        conversation = current_call.get().run.turn_ids.conversation_id.with_env(self.env)
        files = conversation._files(attachment_ids)
        for file in files:
            if not may_be_a_bill(file.name, file.mimetype):
                raise UserError(
                    self.env._("%s is neither a PDF, an e-invoice, a picture, a zip nor a saved mail.", file.name)
                )
        return files.browse([same[0].id for same in files.grouped("checksum").values()])

    def _draft_for(self, files: models.Model) -> dict[str, Any]:
        earlier = self._blank_draft_holding(files)
        move = earlier or self.env["account.move"].create({"move_type": "in_invoice"})
        if not earlier:
            copies = files.browse([attach(move, file.name, bytes_of(self.env, file.id)).id for file in files])
            move._message_set_main_attachment_id(copies)
        return {"move_id": move.id, "files": files.mapped("name"), "is_new": not earlier}

    def _blank_draft_holding(self, files: models.Model) -> models.Model:
        """A bill that was left for a person is taken up again, so that a second try makes no second draft."""
        checksums = set(files.mapped("checksum"))
        copies = files.search([("res_model", "=", "account.move"), ("checksum", "in", list(checksums))])
        holders = [id_ for id_, held in copies.grouped("res_id").items() if set(held.mapped("checksum")) == checksums]
        blank = [("state", "=", "draft"), ("move_type", "in", ("in_invoice", "in_refund")), ("line_ids", "=", False)]
        here = [("id", "in", holders), ("company_id", "=", self.env.company.id)]
        return self.env["account.move"].search([*here, *blank], limit=1)
