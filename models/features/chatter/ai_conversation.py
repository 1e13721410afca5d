from typing import Any

from odoo import models

from ....lib.markdown import to_mail_html
from .recipients import followers_of, own_contacts


class AiConversation(models.Model):
    _inherit = "ai.conversation"

    def compose_answer(self, turn_id: int, kind: str = "note", record: dict[str, Any] | None = None) -> dict[str, Any]:
        """Open Odoo's composer with an answer and its files, or give a `hint` if there is no record to post on.

        `record` is the one on screen. Without it, the one that was open at the question is taken.
        """
        self._check_arguments(type(turn_id) is int, kind in ("note", "email"), isinstance(record or {}, dict))
        turn = self._own().turn_ids.filtered(lambda turn: turn.id == turn_id)
        self._check_arguments(bool(turn.answer))
        place = self._on_screen(record) or turn
        target = place["res_model"] in self.env and self.env[place["res_model"]].browse(place["res_id"]).exists()
        if not target or not hasattr(target, "message_post"):
            return {"hint": self.env._("Open a record that has a chatter beside this chat, and press again.")}
        target.check_access("read")
        target.check_access(target._mail_post_access)
        is_note = kind == "note"
        recipients = own_contacts(target).filtered("email") | followers_of(target)
        context = {
            "default_model": target._name,
            "default_res_ids": target.ids,
            "default_body": to_mail_html(turn.answer),
            "default_attachment_ids": self._copies_for_composer(turn.run_id).ids,
            "default_subtype_xmlid": "mail.mt_note" if is_note else "mail.mt_comment",
            "default_partner_ids": [] if is_note else recipients._filtered_access("read").ids,
            # Odoo 19's composer names no follower, so they stand among the recipients, and nobody else gets it.
            "default_notify_skip_followers": not is_note,
            "clicked_on_full_composer": True,
        }
        env, name = self.env, target.display_name
        return {
            "type": "ir.actions.act_window",
            "name": env._("Log a note on %s", name) if is_note else env._("Send an email about %s", name),
            "res_model": "mail.compose.message",
            "views": [(False, "form")],
            "target": "new",
            "context": context,
        }

    def _copies_for_composer(self, run: models.Model) -> models.Model:
        """Copy the answer's files, which go with their conversation. Odoo deletes the copies of a discarded message."""
        ids = [file["id"] for file in run._chat_extras().get("files", [])]
        files = self.env["ir.attachment"].search([("id", "in", ids)], order="id")
        place = {"res_model": "mail.compose.message", "res_id": 0, "public": False}
        return files.create([{"name": file.name, "raw": file.raw, **place} for file in files])
