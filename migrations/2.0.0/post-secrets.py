"""Without a passphrase, 1.0 stored secrets in plain text."""

from odoo import SUPERUSER_ID, api
from odoo.addons.ai_skills.lib.encryption import PREFIX
from odoo.sql_db import Cursor


def migrate(cr: Cursor, version: str) -> None:
    secrets = api.Environment(cr, SUPERUSER_ID, {})["ai.secret"]
    for secret in secrets.search([]):  # pylint: disable=no-search-all
        if not secret.value.startswith(PREFIX):
            secret.value = secrets._encrypted(secret.value)
