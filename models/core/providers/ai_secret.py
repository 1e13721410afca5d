"""Values that can be written and never read back.

A model inherits `ai.secret.holder`, declares a `write_only` field, and lists it in `_secret_fields`. The value never
enters that model's table or cache, so no read, search, order, group, export, copy or tracking can meet it. It is
kept in `ai.secret`, encrypted with the server's passphrase or else with a key generated in the database's file store.
"""

import os
from pathlib import Path
from typing import Any, NoReturn

from odoo import api, fields, models
from odoo.exceptions import UserError, ValidationError
from odoo.tools import config

from .... import compat
from ....lib import encryption

MAX_LENGTH = 8_192
KEY_FOLDER = "ai_skills_keys"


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

    def _key_folder(self) -> Path:
        """In the file store, which all hosts share and a full backup holds, but an SQL dump does not."""
        return Path(config.filestore(self.env.cr.dbname), KEY_FOLDER)

    def _keys(self, generate: bool = False) -> list[str]:
        """The first encrypts, and all of them decrypt."""
        given = os.environ.get("AI_SKILLS_PASSPHRASE") or config.get("ai_skills_passphrase") or ""
        folder = self._key_folder()
        try:
            keys = [*filter(None, map(str.strip, given.split(","))), *encryption.keys_in(folder)]
            return [encryption.generate_key(folder)] if generate and not keys else keys
        except OSError as error:
            raise UserError(
                self.env._("Odoo can't use the folder %s in its file store. Check its permissions.", KEY_FOLDER)
            ) from error

    def _encrypted(self, text: str) -> str:
        return encryption.encrypted(text, self._keys(generate=True)[0])

    @api.autovacuum
    def _encrypt_with_current_key(self) -> None:
        """For secrets from before the passphrase was set or changed. One that no key opens stays as it is."""
        keys = self._keys()
        for secret in self.search([]):  # pylint: disable=no-search-all
            if not encryption.decrypted(secret.value, keys[:1]) and (text := encryption.decrypted(secret.value, keys)):
                secret.value = encryption.encrypted(text, keys[0])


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
        secret = self.ensure_one()._stored_secrets(name)
        text = encryption.decrypted(secret.value, secret._keys()) if secret else ""
        if text is None:
            raise UserError(
                self.env._(
                    "A saved key or password can't be decrypted on this server. An administrator can enter it again, "
                    "or restore what it was encrypted with: the passphrase ai_skills_passphrase if there was one, and "
                    "otherwise the folder %s in the database's file store.",
                    KEY_FOLDER,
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
            stored = earlier._encrypted(text)
            earlier.create({"res_model": self._name, "res_id": self.id, "name": name, "value": stored})
        self.invalidate_recordset()
