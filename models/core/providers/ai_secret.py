"""Values that can be written and never read back.

A model inherits `ai.secret.holder`, declares a `write_only` field, and lists it in `_secret_fields`. The value never
enters that model's table or cache, so no read, search, order, group, export, copy or tracking can meet it.
"""

import os
from typing import Any, NoReturn

from odoo import api, fields, models
from odoo.exceptions import UserError, ValidationError
from odoo.tools import config

from .... import compat
from ....lib import sealing

MAX_LENGTH = 8_192


def passphrases() -> list[str]:
    """The server's own. The first seals, and all of them open."""
    given = os.environ.get("AI_SKILLS_PASSPHRASE") or config.get("ai_skills_passphrase") or ""
    return list(filter(None, map(str.strip, given.split(","))))


def write_only(label: str, **options: Any) -> fields.Char:
    return fields.Char(
        label,
        compute="_compute_secrets",
        search="_search_secrets",
        readonly=False,
        copy=False,
        exportable=False,
        **options,
    )


class AiSecret(models.Model):
    _name = "ai.secret"
    _description = "AI Secret"

    res_model = fields.Char(required=True)
    res_id = fields.Integer(required=True)
    name = fields.Char(required=True)
    value = fields.Char(required=True, groups=fields.NO_ACCESS)

    _place_unique = compat.Constraint("UNIQUE (res_model, res_id, name)", "A field holds one secret.")

    @api.autovacuum
    def _seal_all(self) -> None:
        """Those from before the passphrase was set or changed. One that can't be opened stays as it is."""
        if not (known := passphrases()):
            return
        for secret in self.search([]):  # pylint: disable=no-search-all
            if not sealing.is_sealed_by(secret.value, known[0]) and (text := sealing.opened(secret.value, known)):
                secret.value = sealing.sealed(text, known)


class AiSecretHolder(models.AbstractModel):
    _name = "ai.secret.holder"
    _inherit = ["ai.checked"]
    _description = "Holder of AI Secrets"

    # Each write-only field, with the text fields that say where it is sent. A change of those clears it.
    _secret_fields: dict[str, tuple[str, ...]] = {}

    def _compute_secrets(self) -> None:
        self.update(dict.fromkeys(self._secret_fields, False))

    def _search_secrets(self, operator: str, value: object) -> NoReturn:
        raise UserError(self.env._("A secret can't be searched."))

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> models.Model:
        records = super().create([{**values, **dict.fromkeys(self._secret_fields, False)} for values in vals_list])
        for record, values in zip(records, vals_list, strict=True):
            for name in filter(values.get, self._secret_fields):
                record._set_secret(name, values[name])
        return records

    def write(self, vals: dict[str, Any]) -> bool:
        given = [name for name in self._secret_fields if name in vals]
        before = {(record, name): record._destination(name) for record in self for name in self._secret_fields}
        result = super().write({**vals, **dict.fromkeys(given, False)})
        for (record, name), destination in before.items():
            if name in given or record._destination(name) != destination:
                record._set_secret(name, vals.get(name))
        return result

    def unlink(self) -> bool:
        secrets = self._stored_secrets(*self._secret_fields)
        result = super().unlink()
        secrets.unlink()
        return result

    def _secret(self, name: str) -> str:
        text = sealing.opened(self.ensure_one()._stored_secrets(name).value or "", passphrases())
        if text is None:
            raise UserError(
                self.env._(
                    "A saved key can't be opened, because this server lacks the passphrase that it was saved with. "
                    "An administrator can restore ai_skills_passphrase, or enter the key again."
                )
            )
        return text

    def _has_secret(self, name: str) -> bool:
        return bool(self._stored_secrets(name))

    def _destination(self, name: str) -> list[str]:
        return [self[field] for field in self._secret_fields[name]]

    def _stored_secrets(self, *names: str) -> models.Model:
        domain = [("res_model", "=", self._name), ("res_id", "in", self.ids), ("name", "in", names)]
        return self.env(context={}, su=True)["ai.secret"].search_fetch(domain, ["value"])

    def _set_secret(self, name: str, value: object) -> None:
        # Pasting often brings a space or a line break along.
        text = str(value or "").strip()
        if len(text) > MAX_LENGTH or not (text.isascii() and text.isprintable()):
            label = self._fields[name]._description_string(self.env)
            raise ValidationError(self.env._("%s is too long or holds unusual characters. Paste it again.", label))
        earlier = self._stored_secrets(name)
        earlier.unlink()
        if text:
            stored = sealing.sealed(text, passphrases())
            earlier.create({"res_model": self._name, "res_id": self.id, "name": name, "value": stored})
        self.invalidate_recordset()
