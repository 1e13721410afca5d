"""Bills in a chat: dropped files become drafts, the playbook takes one a step, and each gets a card."""

import json
from collections import Counter
from contextlib import suppress
from typing import Any

from psycopg2.errors import SerializationFailure

from odoo import fields, models
from odoo.exceptions import UserError

from ....lib.outside import Suspended
from ..runs.calls import Reply

BILL_SKILL = "vendor_bill_from_documents"
DRAFTS_TOOL = "create_draft_bills"
# With any other outcome, a draft that the chat made has no reason to stay.
KEPT_OUTCOMES = ("filled", "needs_human")


class AiTurn(models.Model):
    _inherit = "ai.turn"

    cards = fields.Json(help="What the playbook said of each bill, with the key of its step.")

    def _call(self, key: str, name: str, arguments: dict[str, Any]) -> Reply | None:
        """A call through the gate. None while it has more steps to take, each in a transaction of its own."""
        reply = self._gated(key, name, arguments)
        if reply.status == "ok" and name == DRAFTS_TOOL:
            return self._work_on_next_draft(key, reply.result["drafts"])
        if reply.status == "ok" and name in ("use_skill", "complete_vendor_bill"):
            outcome = reply.result.get("output", reply.result)
            if isinstance(outcome, dict) and {"move_id", "outcome"} <= outcome.keys():
                self._add_card(key, outcome)
        return reply

    def _gated(self, key: str, name: str, arguments: dict[str, Any]) -> Reply:
        try:
            reply: Reply = self.run_id._gate()._call(self.run_id, key, name, arguments)
        except Suspended:
            self.run_id._notify_chat()
            raise
        return reply

    def _work_on_next_draft(self, key: str, drafts: list[dict[str, Any]]) -> Reply | None:
        done = [card for card in self.cards or [] if card["key"].startswith(f"{key}.")]
        if len(done) == len(drafts):
            return Reply("ok", {"bills": [{name: card[name] for name in card if name != "key"} for card in done]})
        draft, key = drafts[len(done)], f"{key}.{len(done)}"
        reply = self._gated(key, "use_skill", {"code": BILL_SKILL, "inputs": {"move_id": draft["move_id"]}})
        outcome = reply.result.get("output") if reply.status == "ok" else None
        if not isinstance(outcome, dict) or "outcome" not in outcome:
            # An administrator's own plan may end in anything.
            outcome = {"outcome": "needs_human" if reply.status == "ok" else "skipped", "reason": reply.message}
        if outcome["outcome"] not in KEPT_OUTCOMES:
            self._discard(draft)
        self._add_card(key, {**outcome, "move_id": draft["move_id"], "files": ", ".join(draft["files"])})
        return None

    def _add_card(self, key: str, outcome: dict[str, Any]) -> None:
        card = {name: outcome.get(name) for name in ("move_id", "outcome", "reason", "vendor", "total", "files")}
        bill = self.env["account.move"].browse(outcome.get("bill_id") or outcome["move_id"]).exists()
        self.cards = [*(self.cards or []), {**card, "key": key, "bill_id": bill.id}]
        self.run_id._notify_chat()

    def _discard(self, draft: dict[str, Any]) -> None:
        """Take back a draft that this turn made, unless someone has worked on it. Its files stay in the chat."""
        move = self.run_id._acting_env()["account.move"].browse(draft["move_id"]).exists()
        # A stop comes while the playbook works on a draft, and must not fail on that one.
        with suppress(UserError, SerializationFailure), self.env.cr.savepoint():
            if draft["is_new"] and move.state == "draft" and not move.invoice_line_ids:
                self.env.cr.execute("SELECT FROM account_move WHERE id = %s FOR UPDATE", move.ids, log_exceptions=False)
                move.unlink()

    def _discard_unworked_drafts(self) -> None:
        worked = {card["move_id"] for card in self.cards or []}
        for step in self.run_id.step_ids:
            if step.tool == DRAFTS_TOOL and step.state == "ok" and "/" not in step.key:
                for draft in json.loads(step.result)["drafts"]:
                    if draft["move_id"] not in worked:
                        self._discard(draft)

    def _cards_summary(self) -> str:
        env, outcomes = self.run_id._acting_env(), Counter(card["outcome"] for card in self.cards)
        left = outcomes["needs_human"] + outcomes["skipped"]
        if len(self.cards) == 1:
            return env._("I couldn't complete this bill.") if left else env._("Here is the bill. Nothing was posted.")
        if left:
            return env._(
                "I went through %(all)s bills, and left %(left)s for you. Nothing was posted.",
                all=len(self.cards),
                left=left,
            )
        return env._("I went through all %s bills. Nothing was posted.", len(self.cards))
