import base64
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from odoo import models

from ....lib.llm import client
from ....lib.llm.tokens import request_tokens
from ....lib.llm.values import IMAGE_TYPES, PDF_TYPE, Answer, File, Message, ProviderError, Request
from ....lib.outside import Suspended, outside
from ..runs.calls import current_call
from .failures import ProviderFailure, failure_from
from .model_call import CallKey, FailedCall, ModelCall

# Someone waits for a search, which does without embeddings if they fail.
EMBEDDING_SECONDS = 15
# Of one message. The model reads more or larger PDFs as text, with a tool.
MAX_PDFS, MAX_PDF_BYTES = 3, 2 * 2**20


class AiProvider(models.Model):
    _inherit = "ai.provider"

    def _ask(
        self,
        run: models.Model,
        key: str,
        make_request: Callable[[], Request],
        on_text: Callable[[str], object] | None = None,
        on_restart: Callable[[], object] | None = None,
        is_cancelled: Callable[[], bool] | None = None,
    ) -> Answer:
        """The model's answer, within the limits, and counted on the run as the step `<key>:model`.

        In a worker it raises `Suspended`, and the next pass with the same key finds the answer without making the
        request again. The three callbacks run in a thread, so they must not use the caller's cursor. `on_restart`
        says that a retry voids the text so far. Raises `ProviderFailure`, or `Cancelled` if a callback asked for it.
        """
        ledger = run.sudo().env["ai.usage"]
        listeners = {"on_text": on_text, "on_restart": on_restart, "is_cancelled": is_cancelled}
        prepare = partial(self._prepare_call, run, key, make_request, listeners)
        try:
            call = outside(CallKey(run.id, key), lambda: prepare().perform())
        except Suspended:
            call = prepare()
            raise Suspended(CallKey(run.id, key, call), call.perform) from None
        except FailedCall as failed:
            call = failed.call
        if not call.is_settled:
            ledger._settle_in_place(call)
        if call.answer:
            return call.answer
        raise self._failure(run, call.error)

    def _prepare_call(
        self, run: models.Model, key: str, make_request: Callable[[], Request], listeners: dict[str, Any]
    ) -> ModelCall:
        env = run.sudo()._acting_env()
        provider = self.with_env(env).sudo()
        if not provider.active or not provider.model:
            raise ProviderFailure(
                env._("No model is connected. An AI Administrator can connect one in AI > Configuration > Providers.")
            )
        endpoint, request = provider._endpoint(), make_request()
        request = replace(request, messages=provider._with_viewable_files(request.messages))
        question = client.Question(endpoint, request, **listeners)
        call = ModelCall(run.id, provider.id, f"{key}:model", question, request_tokens(request))
        if asking := current_call.get(None):
            call.skill_id = asking.nearest_skill.id if asking.run == run else None
        provider.env["ai.usage"]._fit_into_limits(call)
        return call

    def _pdfs_among(self, attachments: models.Model) -> list[File]:
        """Those to send with a message."""
        pdfs = attachments.filtered(lambda file: file.mimetype == PDF_TYPE and 0 < file.file_size <= MAX_PDF_BYTES)
        if not self.sudo().accepts_pdfs or len(pdfs) > MAX_PDFS:
            return []
        return [File(pdf.name, PDF_TYPE, base64.b64encode(pdf.raw).decode()) for pdf in pdfs.sorted("id")]

    def _with_viewable_files(self, messages: Sequence[Message]) -> list[Message]:
        """A PDF goes only with the latest question: it is costly, and one that is refused would fail every turn."""
        latest = next((message for message in reversed(messages) if message.role == "user"), None)
        images = IMAGE_TYPES if self.accepts_images else ()
        sent = []
        for message in messages:
            viewable = (*images, PDF_TYPE) if self.accepts_pdfs and message is latest else images
            kept = [file for file in message.files if file.mimetype in viewable]
            note = f"[Attached files that this model can't view: {len(message.files) - len(kept)}]"
            is_whole = len(kept) == len(message.files)
            sent.append(message if is_whole else replace(message, files=kept, text=f"{message.text}\n\n{note}"))
        return sent

    def _failure(self, run: models.Model, error: Exception | None) -> Any:
        if isinstance(error, ProviderError):
            return failure_from(run.sudo()._acting_env(), self.sudo().name, error)
        return error

    def _embedder(self) -> Callable[[list[str]], list[list[float]]] | None:
        """Gives a vector for each text, or raises `ProviderError`. It may be called from any thread."""
        provider = self.sudo()
        if not provider.active or not provider.embedding_model:
            return None
        try:
            endpoint = provider._endpoint()
        except ProviderFailure:
            return None
        return partial(client.embed, replace(endpoint, model=provider.embedding_model, seconds=EMBEDDING_SECONDS))
