"""Each playbook through RPC, button, chat and cron on a running server, and the record tools over RPC: at a usual size,
and at ten times that. `to_limit` is the worst growth of the time a record."""

import argparse
from typing import Any

from odoo import Command

from ..scripts.devtool.cache import say
from ..scripts.running import committed_environment, odoo_server
from .chat_client import Client
from .entry_points import playbooks, tools
from .entry_points.jobs import JOBS
from .queueing.books import new_company

TARGET = 1.5
WARM_UP = 2


def main(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="./dev bench interfaces", description=__doc__)
    parser.add_argument("--size", type=int, default=10, help="the usual number of records")
    parser.add_argument("--jobs", nargs="*", choices=JOBS, default=list(JOBS))
    options = parser.parse_args(arguments)
    company, sizes = _set_up(), (options.size, 10 * options.size)
    results: dict[str, Any] = {}
    with odoo_server() as server:
        client = Client(server.url, "admin")
        for name in options.jobs:
            playbooks.measure(client, company, JOBS[name], WARM_UP)
            results[name] = {size: playbooks.measure(client, company, JOBS[name], size) for size in sizes}
            say(f"{name}: {results[name]}")
        client.call(
            "ai.capability",
            "write",
            client.call("ai.capability", "search", [("code", "=", "write")]),
            {"policy": "allow"},
        )
        by_tool = {size: tools.measure(client, size) for size in sizes}
    growths = [times[sizes[1]][way] / usual for times in results.values() for way, usual in times[sizes[0]].items()]
    return {**results, "tools": by_tool, "to_limit": round(max(growths, default=0), 2), "target": TARGET}


def _set_up() -> int:
    with committed_environment() as env:
        company = env["res.company"].browse(new_company(env))
        company.email = "iroda@example.com"
        admin = env.ref("base.user_admin")
        admin.write({"company_id": company.id, "company_ids": [Command.set(company.ids)]})
        jobs = dict.fromkeys(("offer_bills", "offer_bank", "offer_follow_ups", "offer_products"), True)
        setup = env["ai.task.setup"].create({"supervisor_id": admin.id, "company_ids": company.ids, **jobs})
        setup.action_create()
        setup.task_ids.write({"on_schedule": False, "on_bill_arrival": False})
        return int(company.id)
