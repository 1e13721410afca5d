from odoo import api
from odoo.tools import SQL, escape_psql


def contains(env: api.Environment, column: SQL, text: str) -> SQL:
    """Like the ORM's `ilike`, for a part of a JSON value."""
    unaccent = env.registry.unaccent
    return SQL("%s ILIKE %s", unaccent(column), unaccent(SQL("%s", f"%{escape_psql(text)}%")))
