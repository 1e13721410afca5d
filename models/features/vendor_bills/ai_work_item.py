from typing import Any

from odoo import models

from .rereading import cure_keys


class AiWorkItem(models.Model):
    _inherit = "ai.work.item"

    def _name_of(self, record: models.Model) -> str:
        """Drafts that nobody has filled are all called alike, so their document tells them apart."""
        is_blank = record._name == "account.move" and record.state == "draft" and not record.ref
        file = is_blank and record.sudo().attachment_ids.sorted("id")[:1]
        return f"{record.display_name} ({file.name})" if file else super()._name_of(record)

    def _successor_in(self, output: dict[str, Any]) -> int:
        is_merged = output.get("outcome") == "merged" and type(output.get("bill_id")) is int
        return output["bill_id"] if is_merged else super()._successor_in(output)

    def _change_keys_of(self, records: models.Model) -> dict[int, str]:
        keys = super()._change_keys_of(records)
        if records._name == "account.move":
            keys.update(records.filtered(lambda move: move.is_purchase_document())._ai_skills_blocker_keys())
            keys.update({bill_id: keys[bill_id] + cure for bill_id, cure in cure_keys(records).items()})
        return keys
