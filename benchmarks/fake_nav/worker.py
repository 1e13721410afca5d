"""A process that calls the crons' entries in turn until all is done, and waits out no pause between tries."""

from odoo import api

from ...scripts.running import committed_environment
from .server import sent_to

MAX_ROUNDS = 5000


def main(arguments: list[str]) -> None:
    with sent_to(int(arguments[0])), committed_environment() as env:
        # The second time must add nothing.
        for _time in range(2):
            fetch_and_fill(env)


def fetch_and_fill(env: api.Environment) -> None:
    imports = env["ai.nav.import"].search([("is_on", "=", True)])
    for _round in range(MAX_ROUNDS):
        imports.action_fetch()
        imports._fetch_due()
        if not imports.started_date and not env["ai.nav.invoice"].search_count([("state", "=", "listed")]):
            break
    env["ai.worker"]._commit()
    while env["ai.run"].search_count([("state", "in", ("queued", "running"))], limit=1):
        env["ai.worker"]._work_lane(1)
        env["ai.worker"]._commit()
