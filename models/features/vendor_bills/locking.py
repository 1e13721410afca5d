"""Making concurrent work on one draft fail, so that Odoo or the worker repeats it on fresh data.

A lock alone is not enough: whoever waited for it would go on with their old view of the bill's review and files.
PostgreSQL fails a transaction only if the row was written, so these write it without changing it.
"""

from collections.abc import Iterable

from odoo import api, models
from odoo.tools import SQL

_EXCLUSIVE, _OPEN_TO_LINKS = SQL("FOR UPDATE"), SQL("FOR NO KEY UPDATE")


def lock_bills(bills: models.Model) -> None:
    """Only a draft keeps new rows from pointing at it. A posted twin is meanwhile the source of other bills' lines."""
    for is_draft, alike in bills.grouped(lambda bill: bill.state == "draft").items():
        _touch(bills.env, SQL("id IN %s", tuple(alike.ids)), _EXCLUSIVE if is_draft else _OPEN_TO_LINKS)


def lock_drafts(env: api.Environment, targets: Iterable[tuple[str | None, int | None]]) -> None:
    """For what points at a record by model and id. No foreign key keeps a merge from deleting that draft meanwhile."""
    if ids := tuple(res_id for model, res_id in targets if model == "account.move" and res_id):
        _touch(env, SQL("id IN %s AND state = 'draft' AND move_type IN ('in_invoice', 'in_refund')", ids))


def _touch(env: api.Environment, condition: SQL, lock: SQL = _EXCLUSIVE) -> None:
    query = SQL(
        """UPDATE account_move SET write_date = write_date
            WHERE id IN (SELECT id FROM account_move WHERE %s ORDER BY id %s)""",
        condition,
        lock,
    )
    env.cr.execute(query, log_exceptions=False)
