"""Which models and fields the record tools can reach, whoever asks. The user's own rights apply on top."""

import re
from dataclasses import dataclass
from typing import Literal

from odoo import api, fields, models
from odoo.exceptions import UserError

from ..runs.ai_toolbox import nearest
from ..runs.calls import Refusal
from .copies import fields_along, target_of


def _families(*names: str) -> re.Pattern[str]:
    """Matches these models, and those whose names go on after a dot or an underscore."""
    return re.compile(rf"(?:{'|'.join(map(re.escape, names))})(?:[._].*)?")


# They hold credentials, code, parameters, or copies of what other models guard.
UNREADABLE = _families(
    *("ai", "ir", "base", "auth", "bus", "iap", "certificate", "fetchmail", "queue.job", "account_edi_proxy_client"),
    *("res.config", "res.device", "res.users.apikeys", "res.users.settings", "res.company.ldap"),
    *("payment.provider", "payment.token", "mail.mail", "mail.notification", "mail.tracking", "mail.ice", "mail.push"),
    *("mail.guest", "mail.scheduled", "mail.message.translation", "sms.sms", "spreadsheet.dashboard.share"),
)
READABLE_EXCEPTIONS = {"ir.attachment", "ir.model"}
# They grant access, move or book money, send mail, or are the set-up that bookings rest on.
UNWRITABLE = _families(
    *("ir", "mail", "sms", "discuss", "portal", "payment", "snailmail", "digest"),
    *("res.users", "res.groups", "res.role", "res.company", "res.lang", "res.currency", "res.bank", "res.partner.bank"),
    *("account.tax", "account.account", "account.group", "account.code", "account.journal", "account.fiscal"),
    *("account.lock", "account.payment", "account.bank", "account.reconcile", "account.partial", "account.full"),
    *("account.report", "account.edi", "account.cash.rounding", "account.analytic.plan", "decimal.precision"),
    *("res.country", "uom", "report", "properties", "web", "onboarding", "spreadsheet", "phone", "privacy"),
)
WRITABLE_EXCEPTIONS = {"mail.activity"}

SECRET_FIELD = re.compile(
    r"passw|passphrase|secret|token|credential|apikey|totp|signup|oauth|invitation|webhook|(^|_)(key|pin|pwd|pass|uuid)$"
    r"|api_key|private_key|^(index_content|store_fname)$"
)
UNWRITABLE_FIELD = re.compile(
    r"^(id|(create|write)_(uid|date)|state|payment_state|posted_before|checked|auto_?post.*|ai_skills_.*)$"
    # Followers and a channel's members get its mail, and a portal user may read what they follow.
    r"|^(message_.*|channel_ids)$"
    r"|^l10n_hu_(edi_.*|invoice_chain_index|payment_mode)$|(^|_)(edi|nav|peppol_move)_"
)
# What a person types on an entry. Accounting's other fields there reconcile, link payments, set taxes or queue mail.
TYPED_FIELDS = {
    "account.move": {
        *("name", "ref", "move_type", "journal_id", "company_id", "currency_id", "narration"),
        *("date", "invoice_date", "invoice_date_due", "delivery_date", "taxable_supply_date", "no_followup"),
        *("partner_id", "partner_shipping_id", "partner_bank_id", "payment_reference", "invoice_payment_term_id"),
        *("fiscal_position_id", "invoice_user_id", "invoice_incoterm_id", "incoterm_location", "qr_code_method"),
        *("invoice_cash_rounding_id", "preferred_payment_method_line_id", "line_ids", "invoice_line_ids"),
    },
    "account.move.line": {
        *("name", "sequence", "display_type", "product_id", "product_uom_id", "quantity", "price_unit", "discount"),
        *("account_id", "tax_ids", "analytic_distribution", "deductible_amount", "partner_id", "date_maturity"),
        *("debit", "credit", "balance", "amount_currency", "currency_id"),
    },
}
USUAL_MODELS = "Vendors' and customers' invoices are account.move, and vendors and customers res.partner."
UNSUPPORTED_TYPES = ("binary", "properties", "properties_definition")
# Their records are attached to a record of another model, named in this field, and are as closed as that model.
ATTACHED = {"ir.attachment": "res_model", "mail.message": "model", "mail.activity": "res_model"}
# On those, the display name of the record that they are attached to.
PARENT_NAME_FIELDS = ("res_name", "record_name")


@dataclass(frozen=True)
class AccessScope:
    env: api.Environment
    operation: Literal["read", "write"]

    def model(self, name: str) -> models.Model:
        if name not in self.env:
            names = [other for other in self.env if AccessScope(self.env, "read").has_model(self.env[other])]
            raise UserError(
                self.env._(
                    "There is no model %(name)s. Nearest: %(nearest)s.", name=name[:80], nearest=nearest(name, names)
                )
                + f" {USUAL_MODELS}"
            )
        if not self.has_model(self.env[name]):
            raise self.refusal(name)
        return self.env[name]

    def records(self, model_name: str, ids: list[int]) -> models.Model:
        records = self.model(model_name).browse(dict.fromkeys(ids))
        if missing := records - records.exists():
            raise UserError(self.env._("%(model)s has no record %(id)s.", model=model_name, id=missing[0].id))
        records.check_access("read")
        if model_name in ATTACHED and self.readable(records) != records:
            raise self.refusal(model_name)
        for attachment in records.filtered("res_field") if model_name == "ir.attachment" else ():
            self.field(self.env[attachment.res_model], attachment.res_field)
        return records

    def readable(self, records: models.Model) -> models.Model:
        if records._name not in ATTACHED or not records:
            return records._filtered_access("read")
        # Odoo 18 applies an attachment's own rules in a search, and not in `check_access`.
        visible = [("id", "in", records.ids), *self.visible(records)]
        return records & records.with_context(active_test=False).search(visible)

    def field(self, model: models.Model, name: str) -> fields.Field:
        field = model._fields.get(name)
        if field is None:
            names = [other for other, field in model._fields.items() if self.has_field(field)]
            raise UserError(
                self.env._(
                    "%(model)s has no field %(name)s. Nearest: %(nearest)s.",
                    model=model._name,
                    name=name[:80],
                    nearest=nearest(name, names),
                )
            )
        if not self.has_field(field):
            raise self.refusal(f"{model._name}.{name}")
        return field

    def path(self, model: models.Model, path: str) -> list[fields.Field]:
        """Each field of a dotted path."""
        name, _dot, rest = path.partition(".")
        field = self.field(model, name)
        if not rest:
            return [field]
        if not field.relational or path.count(".") > 4:
            raise UserError(self.env._("The path %s can't be followed.", path[:200]))
        return [field, *self.path(self.model(field.comodel_name), rest)]

    def visible(self, model: models.Model) -> list:
        """The domain that hides what is attached to a closed model, except uploads (see `_holds_uploads`)."""
        if model._name not in ATTACHED:
            return []
        reading = AccessScope(self.env, "read")
        closed = [other for other in self.env.registry.values() if not reading.has_model(other)]
        if model._name == "mail.message":
            # Invitations and password resets, whose links log in.
            names = ["res.users", *(other._name for other in closed)]
        else:
            names = [other._name for other in closed if not (other._transient or hasattr(other, "_holds_uploads"))]
        return [(ATTACHED[model._name], "not in", names)]

    def has_model(self, model: models.Model) -> bool:
        name = model._name
        if model._abstract or model._transient or (name, None) in self.env["ai.closure"]._closed(self.operation):
            return False
        if UNREADABLE.fullmatch(name) and name not in READABLE_EXCEPTIONS:
            return False
        return self.operation == "read" or name in WRITABLE_EXCEPTIONS or not UNWRITABLE.fullmatch(name)

    def has_field(self, field: fields.Field) -> bool:
        reading = AccessScope(self.env, "read")
        if SECRET_FIELD.search(field.name) or field.type in UNSUPPORTED_TYPES:
            return False
        if field.groups and (field.groups == fields.NO_ACCESS or not self._in_groups(field.groups)):
            return False
        # Every record has a display name to ask for: see `name_of`.
        if target_of(field) in self.env["ai.closure"]._closed(self.operation) and field.name != "display_name":
            return False
        if field.relational and not reading.has_model(self.env[field.comodel_name]):
            return False
        if self.operation == "write" and _is_unwritable(field):
            return False
        if field.related:
            *through, last = fields_along(self.env[field.model_name], field.related)
            return (
                all(map(reading.has_field, through))
                and self.has_model(self.env[last.model_name])
                and self.has_field(last)
            )
        return True

    def hides_names_of(self, model_name: str) -> bool:
        return (model_name, "display_name") in self.env["ai.closure"]._closed("read")

    def name_of(self, record: models.Model) -> str | None:
        """Where a display name could hold something closed, only the record's name field, if that is open."""
        if not self.hides_names_of(record._name):
            return record.display_name
        field = record._fields.get(record._rec_name)
        if not field or field.name == "display_name" or not AccessScope(self.env, "read").has_field(field):
            return None
        name = record[field.name]
        if not name:
            return None
        return self.name_of(name.sudo()) if field.type == "many2one" else str(name)

    def refusal(self, what: str) -> Refusal:
        if self.operation == "read":
            return Refusal(self.env._("%s is closed to the AI.", what))
        return Refusal(self.env._("The AI may not change %s. A person can, in its own form.", what))

    def _in_groups(self, groups: str) -> bool:
        return self.env.su or self.env.user.has_groups(groups)


def is_internal(field: fields.Field) -> bool:
    """Whether it is one of accounting's fields on an entry that no person types."""
    return "account" in field._modules and field.name not in TYPED_FIELDS.get(field.model_name, [field.name])


def _is_unwritable(field: fields.Field) -> bool:
    return bool(is_internal(field) or UNWRITABLE_FIELD.search(field.name) or (field.related and not field.inherited))
