from typing import Annotated, Any, Literal

from markupsafe import Markup

from odoo import models
from odoo.exceptions import UserError

from ....lib.message import _lt
from ....lib.toolspec import Id, tool
from ...core.records import rows
from ...core.records.access_scope import AccessScope
from ...core.records.previews import PERSONAL_MODELS
from ...core.records.read_tools import ModelName, Offset, capped
from ...runs.preview import Change, Preview
from .recipients import followers_of, own_contacts

MESSAGES_AT_ONCE = 30
# The column of `mail.tracking.value` that holds a value of each type. Links and choices are kept by name, as "char".
TRACKED_AS = {"text": "text", "integer": "integer", "boolean": "integer", "float": "float", "monetary": "float"}
TRACKED_AS |= {"date": "datetime", "datetime": "datetime"}

Body = Annotated[str, "Plain text.", {"pattern": r"\S", "maxLength": 20_000}]
Recipients = Annotated[list[Id] | None, "Contacts to email. By default, the record's own.", {"maxItems": 20}]


class AiToolbox(models.AbstractModel):
    _inherit = "ai.toolbox"

    @tool("read", label=_lt("Reading the chatter"), does_work_of=("search_records", "read_records"))
    def _read_chatter(self, model: ModelName, id: Id, offset: Offset = 0) -> dict[str, Any]:
        """Read a record's notes, emails and tracked changes, newest first."""
        scope = AccessScope(self.env, "read")
        record, messages = scope.records(model, [id]), scope.model("mail.message")
        domain = [("model", "=", model), ("res_id", "=", record.id), ("message_type", "!=", "user_notification")]
        domain += scope.visible(messages)
        page = messages.search(domain, offset, MESSAGES_AT_ONCE, "id desc")
        names = ("date", "author_id", "message_type", "subject", "body", "attachment_ids")
        columns = rows.columns_of(page, [name for name in names if scope.has_field(page._fields[name])])
        columns["changes"] = [_tracked_changes(scope, message) for message in page]
        found = ({name: value for name, value in row.items() if value} for row in rows.as_rows(columns))
        return capped("messages", rows.as_many_as_fit(found), messages.search_count(domain), offset)

    @tool("write", label=_lt("Posting a message"))
    def _post_message(
        self, model: ModelName, id: Id, body: Body, kind: Literal["note", "email"] = "note", to: Recipients = None
    ) -> dict[str, Any]:
        """Log an internal note on a record, or send an email from it. An email always waits for approval."""
        record = self._record_to_post_on(model, id, kind, to)
        text = Markup("<p>%s</p>") % Markup("<br/>").join(body.strip().splitlines())
        if kind == "note":
            note = record.message_post(
                body=text, message_type="comment", subtype_xmlid="mail.mt_note", force_send=False
            )
            return {"message_id": note.id}
        # A follower would get all later mail, and on the portal the record itself. Sales adds one by default.
        message = record.with_context(mail_post_autofollow=False).message_post(
            body=text,
            subject=record._message_compute_subject(),
            partner_ids=_addressees(record, to).ids,
            message_type="comment",
            subtype_xmlid="mail.mt_comment",
            email_layout_xmlid="ai_skills.plain_email",
            # Queued in this transaction, so that a refused call sends nothing.
            force_send=False,
        )
        self.env.ref("mail.ir_cron_mail_scheduler_action").sudo()._trigger()
        return {"message_id": message.id, "note": "The email is queued. The chatter shows if it can't be delivered."}

    def _post_message_preview(
        self, model: str, id: int, body: str, kind: str = "note", to: list[int] | None = None
    ) -> Preview:
        env, record = self.env, self._record_to_post_on(model, id, kind, to)
        text, tags = (
            Change(env._("Text"), "", body.strip()),
            ["touches_pii"] if model.startswith(PERSONAL_MODELS) else [],
        )
        if kind == "note":
            return Preview(env._("Log a note on %s", record.display_name), model, id, [text], tags=tags)
        addressees = _addressees(record, to)
        changes = [Change(env._("Recipients"), "", ", ".join(addressees.mapped("email_formatted")))]
        if followers := followers_of(record) - addressees:
            changes.append(
                Change(env._("Followers"), "", ", ".join(one.email_formatted or one.name for one in followers))
            )
        changes += [Change(env._("Subject"), "", record._message_compute_subject()), text]
        title = env._("Send an email about %s", record.display_name)
        return Preview(title, model, id, changes, tags=[*tags, "sends_communication"])

    def _record_to_post_on(self, model: str, record_id: int, kind: str, to: list[int] | None) -> models.Model:
        scope = AccessScope(self.env, "write")
        record = scope.records(model, [record_id])
        if ("mail.message", None) in self.env["ai.closure"]._closed("write"):
            raise scope.refusal("mail.message")
        if not hasattr(record, "message_post"):
            raise UserError(self.env._("%s has no chatter.", model))
        if to and kind == "note":
            raise UserError(self.env._("A note has no recipients. Send an email instead."))
        record.check_access(record._mail_post_access)
        return record


def _addressees(record: models.Model, ids: list[int] | None) -> models.Model:
    env = record.env
    contacts = AccessScope(env, "read").records("res.partner", ids or own_contacts(record).ids)
    if not contacts:
        raise UserError(env._("This record has no contact. Give the ids of the recipients as “to”."))
    if not all(contact.email_normalized and contact.active for contact in contacts):
        raise UserError(env._("A recipient is archived, or has no email address."))
    return contacts


def _tracked_changes(scope: AccessScope, message: models.Model) -> list[dict[str, Any]]:
    """Only administrators may read these directly. The chatter shows each to whoever may read its field, as here."""
    changes = []
    for tracked in message.sudo().tracking_value_ids:
        model = scope.env.get(tracked.field_id.model or "")
        field = model._fields.get(tracked.field_id.name) if model is not None else None
        if not field or not (scope.has_model(model) and model.has_access("read") and scope.has_field(field)):
            continue
        change = {"field": field._description_string(scope.env)}
        if not (field.relational and scope.hides_names_of(field.comodel_name)):
            change |= {side: _tracked_value(tracked, side, field.type) for side in ("old", "new")}
        changes.append(change)
    return changes


def _tracked_value(tracked: models.Model, side: str, field_type: str) -> Any:
    value = tracked[f"{side}_value_{TRACKED_AS.get(field_type, 'char')}"]
    if field_type == "boolean":
        return bool(value)
    return None if value is False else value.date() if field_type == "date" else value
