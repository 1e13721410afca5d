"""A playbook's records through each way in, until no run has anything left to do."""

from collections.abc import Callable
from typing import Any

from ...models.core.chat.limits import MAX_BUSY_TURNS
from ...scripts.devtool.instance import DATABASE
from ...scripts.running import committed_environment
from ..chat_client import Client
from ..queueing.hosts import query, wait_for
from ..queueing.passes import OPEN_RUNS
from ..stopwatch import Stopwatch
from .jobs import Job

Way = Callable[[Client, Job, list[int]], None]


def _by_rpc(client: Client, job: Job, ids: list[int]) -> None:
    if job.changes_at_once:
        client.call(job.model, "ai_complete_bills", ids)
        return
    for record in ids:
        client.call("ai.assistant", "call_tool", "use_skill", {"code": job.skill, "inputs": {job.input: record}})


def _by_button(client: Client, job: Job, ids: list[int]) -> None:
    for selection in [ids] if job.changes_at_once else [[record] for record in ids]:
        client.call(job.model, str(job.button), selection)


def _by_chat(client: Client, job: Job, ids: list[int]) -> None:
    """One message a record."""
    for sent, record in enumerate(ids, 1):
        conversation = client.call("ai.conversation", "create", {})
        on_screen = {"model": job.model, "id": record}
        client.call("ai.conversation", "send_message", [conversation], text=job.words, record=on_screen)
        if not sent % MAX_BUSY_TURNS:
            _until_idle()


def _by_cron(client: Client, job: Job, ids: list[int]) -> None:
    [task] = client.call("ai.task", "search", [("skill_id.code", "=", job.skill)])
    client.call("ai.task", "write", [task], {"domain": repr([("id", "in", ids)])})
    client.call("ai.task", "action_run_now", [task])


def measure(client: Client, company_id: int, job: Job, size: int) -> dict[str, float]:
    """Milliseconds a record. `approval` is that of approving the agent's requests together."""
    ways: dict[str, Way] = {"rpc": _by_rpc, "button": _by_button, "chat": _by_chat, "cron": _by_cron}
    if not job.button:
        del ways["button"]
    times = {}
    for name, way in ways.items():
        with committed_environment() as env:
            ids = job.make(env["res.company"].with_company(company_id).browse(company_id), size)
        [(last_request,)] = query(DATABASE, "SELECT coalesce(max(id), 0) FROM ai_approval")
        times[name] = _milliseconds(way, client, job, ids) / size
        requests = [row[0] for row in query(DATABASE, "SELECT id FROM ai_approval WHERE id > %s", last_request)]
        _check(name, job, ids, requests)
    if requests:
        # Nobody approves in the instant in which the batch's summary is written.
        wait_for(lambda: not query(DATABASE, "SELECT 1 FROM ai_work_item WHERE NOT is_reported LIMIT 1"))
        times["approval"] = _milliseconds(client.call, "ai.approval", "action_approve", requests) / size
    return {name: round(milliseconds, 1) for name, milliseconds in times.items()}


def _check(way: str, job: Job, ids: list[int], requests: list[int]) -> None:
    """A way that did nothing would look fast."""
    if job.changes_at_once:
        unread = "SELECT id FROM account_move WHERE id = ANY(%s) EXCEPT SELECT move_id FROM ai_bill_review"
        missed = len(query(DATABASE, unread, ids))
    else:
        missed = len(ids) - len(requests)
    if missed:
        raise SystemExit(f"{job.skill} by {way} did not work on {missed} of {len(ids)} records")


def _milliseconds(work: Callable[..., Any], *arguments: Any) -> float:
    with Stopwatch() as watch:
        work(*arguments)
        _until_idle()
    return 1000 * watch.seconds


def _until_idle() -> None:
    wait_for(lambda: not query(DATABASE, OPEN_RUNS), 600, pause=0.02)
