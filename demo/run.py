"""Builds the books, has a real server's cron workers run the agent over the documents, and prints their outcomes."""

import sys
import time
from argparse import ArgumentParser
from collections import Counter
from contextlib import suppress
from pathlib import Path

from ..models.core.runs.ai_run import OPEN_STATES
from ..scripts.devtool.cache import say
from ..scripts.running import Server, committed_environment, odoo_server
from . import documents, playbooks
from .books import open_books
from .own_books import open_own_books


def main(arguments: list[str]) -> None:
    parser = ArgumentParser(prog="./dev demo")
    parser.add_argument("paths", nargs="*", type=Path, metavar="FILE or FOLDER", help="your own bills")
    parser.add_argument("--no-serve", action="store_true", help="exit once the outcomes are printed")
    parser.add_argument("--port", type=int, help="by default, a free one")
    options = parser.parse_args(arguments)
    own_files = documents.files_in(options.paths) if options.paths else None
    say("reading whose bills these are" if own_files else "building a Hungarian company's books")
    with committed_environment() as env:
        if own_files:
            open_own_books(env, own_files)
        else:
            open_books(env)
            playbooks.add_records(env)
        names = documents.as_drafts(env, own_files or documents.samples(env))
        setup = env["ai.task.setup"].create({"supervisor_id": env.ref("base.user_admin").id})
        setup.action_create()
        setup.task_ids.action_run_now()
    say(f"the agent is working on {len(names)} documents")
    with odoo_server(port=options.port) as server, suppress(KeyboardInterrupt):
        _wait_for_agent(server)
        _print_outcomes(names)
        if not options.no_serve:
            # Under the list of bills, so that the page has its menus.
            page = "vendor-bills/new-vendors" if own_files else "vendor-bills"
            say(f"open {server.url}/odoo/{page} as accountant or admin, with the login as the password")
            say("Ctrl-C stops the server and deletes this database")
            server.process.wait()


def _wait_for_agent(server: Server) -> None:
    while server.process.poll() is None:
        with committed_environment() as env:
            if not env["ai.run"].search_count([("state", "in", OPEN_STATES)], limit=1):
                return
        time.sleep(0.3)
    raise SystemExit("dev: the server has stopped")


def _print_outcomes(names: dict[int, str]) -> None:
    with committed_environment() as env:
        found = env["ai.work.item"].search([("res_model", "=", "account.move")], order="id")
        items = {item.res_id: (item.outcome or item.state, " ".join((item.reason or "").split())) for item in found}
        waiting = env["ai.bill.review"].search([("outcome", "=", "needs_human")])
        read = {review.move_id.id: review.facts for review in waiting}
    outcomes = [(name, *items.get(bill, ("skipped", "It has no document."))) for bill, name in names.items()]
    width = max(map(len, names.values()))
    for bill, (name, outcome, reason) in zip(names, outcomes, strict=True):
        print(f"{outcome:12}{name:{width}}  {reason}")
        if facts := read.get(bill):
            print(f"{'':12}  read: {'; '.join(f'{label} {value}' for label, value in facts)}")
    sys.stdout.flush()
    say(", ".join(f"{count} {outcome}" for outcome, count in Counter(row[1] for row in outcomes).most_common()))
