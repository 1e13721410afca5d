"""Completing a selection of bills at a person's or a program's request. Each bill has a run of its own."""

import math
import time
from json import dumps
from typing import Any

from odoo import models
from odoo.tools import split_every

from ...core.runs.ai_run import BACKGROUND
from ...core.runs.calls import Reply
from .lookups import sharing_lookups
from .report import report, result_in

# How long a person waits for a selection. The rest of it goes to the workers.
WAIT_SECONDS = 8
LONG_SELECTION = 100
# So many bills share their look-ups, and are written together.
SLICE_SIZE = 50

Result = dict[str, Any]


def complete(bills: models.Model) -> list[Result]:
    """One result a bill, however long that takes."""
    replies = _replies(bills)
    return [_result(bill, replies[bill.id]) for bill in bills]


def complete_and_report(bills: models.Model) -> dict[str, Any]:
    deadline = time.monotonic() + (WAIT_SECONDS if len(bills) <= LONG_SELECTION else 0)
    return report(bills.env, complete_until(bills, deadline))


def complete_until(bills: models.Model, deadline: float) -> list[Result]:
    """One result a bill. Those that are slow to read, or come after the deadline, are left to the workers."""
    replies = _replies(bills, deadline, origin="button", finished={})
    if rest := bills.filtered(lambda bill: bill.id not in replies):
        _enqueue(rest)
    results = []
    for bill in bills:
        reply = replies.get(bill.id, Reply("waiting"))
        is_queued = reply.status == "waiting" and not reply.approval_id
        queued = {"move_id": bill.id, "outcome": "queued", "reason": reply.message}
        results.append(queued if is_queued else _result(bill, reply))
    return results


def _replies(bills: models.Model, deadline: float = math.inf, **options: Any) -> dict[int, Reply]:
    """By bill, for those that were begun in time."""
    replies: dict[int, Reply] = {}
    skill = _skill(bills)
    for runs, bill_ids in _by_company(bills):
        for ids in split_every(SLICE_SIZE, bill_ids):
            if replies:
                # Or memory would grow with the selection.
                bills.env.invalidate_all()
            arguments = [_arguments(skill, bill_id) for bill_id in ids]
            with sharing_lookups(ids):
                found = runs._call_each("use_skill", arguments, deadline=deadline, **_run_values(skill), **options)
            replies.update(zip(ids, found, strict=False))
            if len(found) < len(ids):
                return replies
    return replies


def _enqueue(bills: models.Model) -> None:
    skill = _skill(bills)
    shared = {**_run_values(skill), "tool": "use_skill", "origin": "button", "priority": BACKGROUND}
    vals_list = [
        {**runs._values_for_caller(), **shared, "arguments": dumps(_arguments(skill, bill_id))}
        for runs, bill_ids in _by_company(bills)
        for bill_id in bill_ids
    ]
    bills.env["ai.run"]._create_as_given(vals_list)._enqueue()


def _by_company(bills: models.Model) -> list[tuple[models.Model, list[int]]]:
    """A run works in its bill's company. Where the caller has no access to that, the gate says so."""
    env, companies = bills.env, {}
    if len(env.companies) > 1:
        known = bills.sudo().exists()
        known.fetch(["company_id"])
        companies = {bill.id: bill.company_id & env.companies for bill in known}
    groups: dict[models.Model, list[int]] = {}
    for bill_id in dict.fromkeys(bills.ids):
        groups.setdefault(companies.get(bill_id) or env.company, []).append(bill_id)
    return [(env["ai.run"].with_company(company), ids) for company, ids in groups.items()]


def _skill(bills: models.Model) -> models.Model:
    return bills.env.ref("ai_skills.skill_vendor_bill").sudo()


def _arguments(skill: models.Model, bill_id: int) -> dict[str, Any]:
    return {"code": skill.code, "inputs": {"move_id": bill_id}}


def _run_values(skill: models.Model) -> dict[str, Any]:
    return {"own_request": True, "skill_id": skill.id}


def _result(bill: models.Model, reply: Reply) -> Result:
    return {"move_id": bill.id, "bill_id": bill.id, "doubts": [], **result_in(bill.env, reply, bill.id)}
