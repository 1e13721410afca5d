"""Keeps Odoo's and other addons' code from reaching the network or committing during a dry run.

Any `write` can do both. Moving a project's task to another stage can send a text message at once, after it has made
the account for that on a cursor of its own. Such code shares no method that a model could override, so the two
methods below it all are wrapped. Only the thread that plays a dry run is affected: the model is asked in another.
"""

import socket
from typing import Any

from odoo.exceptions import UserError
from odoo.sql_db import Cursor

from .dry_run import current_dry_run

_connect, _commit = socket.socket.connect, Cursor.commit


def _connect_unless_dry_run(connection: socket.socket, address: Any) -> None:
    if dry_run := current_dry_run.get():
        connection.close()
        raise UserError(dry_run.not_called())
    _connect(connection, address)


def _commit_unless_dry_run(cursor: Cursor) -> Any:
    """The dry run's own cursor refuses to commit. Another commits whenever its `with` ends, even if it only read."""
    return cursor.rollback() if current_dry_run.get() else _commit(cursor)


socket.socket.connect = _connect_unless_dry_run  # type: ignore[assignment, method-assign]
Cursor.commit = _commit_unless_dry_run
