"""The yardstick: a process that calls the playbook itself, in batches of a worker's size and with no queue."""

import json
import sys

from psycopg2.extensions import TransactionRollbackError

from odoo import api, models
from odoo.modules.registry import Registry
from odoo.tools import split_every

from ...models.core.runs.ai_worker_batch import BATCH_SIZE


def main(arguments: list[str]) -> None:
    """Does the bills of each line of its input, and answers with a line."""
    database, user_id = arguments
    with Registry(database).cursor() as cursor:
        env = api.Environment(cursor, int(user_id), {})
        for line in sys.stdin:
            for ids in split_every(BATCH_SIZE, json.loads(line)):
                _complete(env["account.move"].browse(ids))
            print("done", flush=True)


def _complete(bills: models.Model) -> None:
    """Again after a conflict with the other process, as Odoo does with a request."""
    while True:
        try:
            bills.ai_complete_bills()
            bills.env.cr.commit()
            return
        except TransactionRollbackError:
            bills.env.cr.rollback()
        finally:
            bills.env.invalidate_all(flush=False)
