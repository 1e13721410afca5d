"""What a person is told after pressing the button."""

from collections import Counter
from typing import Any

from odoo import api, models

from ...core.runs.calls import Reply

AT_WORK = ("queued", "running")


def result_in(env: api.Environment, reply: Reply, move_id: int) -> dict[str, Any]:
    """The outcome of a run on one bill. An administrator's own plan may end in anything."""
    output = (reply.result or {}).get("output")
    if isinstance(output, dict) and output.get("outcome"):
        return output
    if merged := merged_meanwhile(env, move_id):
        return merged
    reason = reply.message or env._("The skill's steps ended without deciding on this bill.")
    return {"outcome": "needs_human", "reason": reason, "vendor": "", "total": ""}


def merged_meanwhile(env: api.Environment, move_id: int) -> dict[str, Any] | None:
    """The outcome for a draft that is gone because another request has merged it."""
    reviews = env["ai.bill.review"]
    bill = reviews.has_access("read") and reviews.search([("merged_draft", "=", move_id)], limit=1).move_id
    if not bill:
        return None
    reason, total = env._("It is now on %s.", bill.display_name), bill.currency_id.format(bill.amount_total)
    return {"outcome": "merged", "reason": reason, "bill_id": bill.id, "vendor": bill.partner_id.name, "total": total}


def with_others(results: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Return each result, followed by those of the bills that were split off it."""
    return [one for result in results for one in ({**result, "others": []}, *result.get("others", ()))]


def report(
    env: api.Environment, results: list[dict[str, Any]], then: dict[str, Any] | str | None = None
) -> dict[str, Any]:
    """A client action, which also follows the bills that went to the workers. `then` refreshes the screen."""
    results = with_others(results)
    counts = Counter(result["outcome"] for result in results)
    labels = {
        "filled": env._("%s filled", counts["filled"]),
        "merged": env._("%s merged into the bill that was there", counts["merged"]),
        "duplicate": env._("%s booked already", counts["duplicate"]),
        "needs_human": env._("%s left for you", counts["needs_human"]),
        "skipped": env._("%s skipped", counts["skipped"]),
    }
    message = ", ".join(label for outcome, label in labels.items() if counts[outcome])
    if len(results) == 1 and message:
        message = results[0]["reason"] or message
        if counts["merged"]:
            twin = env["account.move"].browse(results[0]["bill_id"])
            message = env._("The document was merged. %s", message)
            then = then or {**twin._get_records_action(), "target": "main"}
    elif counts["needs_human"] == len(results) and len({result["reason"] for result in results}) == 1:
        message = f"{message}. {results[0]['reason']}"
    params = {
        "message": message,
        "has_waiting": bool(counts["needs_human"] or counts["duplicate"]),
        "is_batch": len(results) > 1 and not then,
        "run_ids": _runs_at_work(env).ids if counts["queued"] else [],
        "next": then or {"type": "ir.actions.client", "tag": "soft_reload"},
    }
    return {"type": "ir.actions.client", "tag": "ai_skills_bill_report", "params": params}


def _runs_at_work(env: api.Environment) -> models.Model:
    skill = env.ref("ai_skills.skill_vendor_bill")
    own = [("user_id", "=", env.uid), ("origin", "=", "button"), ("skill_id", "=", skill.id)]
    return env["ai.run"].search([*own, ("state", "in", AT_WORK)])
