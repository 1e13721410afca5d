"""Growing the books quickly, in SQL."""

from odoo import models
from odoo.tools import SQL


def copy_rows(record: models.Model, numbers: range, **changed: SQL) -> list[int]:
    """One copy for each number, which the changed columns see as n."""
    columns = [name for name, field in record._fields.items() if field.store and field.column_type and name != "id"]
    query = SQL(
        "INSERT INTO %s (%s) SELECT %s FROM %s, generate_series(%s, %s) n WHERE id = %s RETURNING id",
        SQL.identifier(record._table),
        SQL(", ").join(map(SQL.identifier, columns)),
        SQL(", ").join(changed.get(name, SQL.identifier(name)) for name in columns),
        SQL.identifier(record._table),
        numbers.start,
        numbers.stop - 1,
        record.id,
    )
    return [row[0] for row in record.env.execute_query(query)]
