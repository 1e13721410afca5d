from collections.abc import Callable
from typing import Any

from odoo import models

from ....lib.llm.values import Answer, Cancelled, Message, Request, Usage
from ...core.providers.failures import ProviderFailure
from .dry_run import NoAnswer, current_dry_run


class AiProvider(models.Model):
    _inherit = "ai.provider"

    def _ask(self, run: models.Model, key: str, make_request: Callable[[], Request], *args: Any, **more: Any) -> Answer:
        """In a dry run each question is asked once, and counted on the real run."""
        if not (dry_run := current_dry_run.get()):
            return super()._ask(run, key, make_request, *args, **more)
        place = f"{run.id}/{key}"
        if place not in dry_run.answers:
            try:
                answer = super()._ask(dry_run.run, f"ask{len(dry_run.answers) + 1}", make_request)
            except (ProviderFailure, Cancelled) as failure:
                raise NoAnswer(str(failure)) from None
            dry_run.answers[place] = [answer.message.to_json(), answer.cut_off]
        text, cut_off = dry_run.answers[place]
        message = Message.from_json(text)
        return Answer(message.text, message.tool_calls, message, Usage(), cut_off)

    def _embedder(self) -> Callable[[list[str]], list[list[float]]] | None:
        return None if current_dry_run.get() else super()._embedder()
