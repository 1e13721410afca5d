"""A factory skill now also counts as modified when only its published version is."""

from odoo import SUPERUSER_ID, api
from odoo.sql_db import Cursor


def migrate(cr: Cursor, version: str) -> None:
    skills = api.Environment(cr, SUPERUSER_ID, {"active_test": False})["ai.skill"]
    skills.search([("origin", "=", "factory"), ("has_unpublished_edits", "=", True)]).modified(["published_digest"])
    skills.flush_model()
