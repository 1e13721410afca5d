import logging
import time
from collections.abc import Callable
from functools import partial

from odoo import api, models

from ....lib.llm.values import ContextOverflow, ProviderError
from ....lib.memory import vectors
from ....lib.outside import outside
from ....lib.search.bm25 import Scores

_logger = logging.getLogger(__name__)

BATCH, SLICE_SECONDS = 32, 15
MAX_QUERY_CHARACTERS = 2_000
# The newest of each partition that are compared with a query. Older ones are scored if their words found them.
MAX_COMPARED = 20_000
NEAREST = 30
# Below this, a memory that shares no word with the query is not worth showing.
MIN_COSINE = 0.25


class AiMemoryVectors(models.AbstractModel):
    """The optional embeddings. A search does without those that are missing."""

    _name = "ai.memory.vectors"
    _description = "AI Memory Embeddings"

    def init(self) -> None:
        self.env.cr.execute(
            """CREATE TABLE IF NOT EXISTS ai_memory_vectors (
                   memory_id integer PRIMARY KEY REFERENCES ai_memory ON DELETE CASCADE,
                   shelf varchar NOT NULL, model varchar NOT NULL, signs bytea NOT NULL, vector bytea NOT NULL);
               CREATE INDEX IF NOT EXISTS ai_memory_vectors_shelf_index ON ai_memory_vectors (shelf, memory_id)"""
        )

    def _provider(self) -> models.Model:
        return self.env["ai.provider"].sudo().search([("active", "=", True), ("embedding_model", "!=", False)], limit=1)

    def _wake(self) -> None:
        if self._provider():
            self.env.ref("ai_skills.cron_embed_memories").sudo()._trigger()

    def _drop(self, memory: models.Model) -> None:
        self.env.cr.execute("DELETE FROM ai_memory_vectors WHERE memory_id = %s", [memory.id])

    def _cosines(self, query: str, partitions: list[str], known: list[int]) -> Scores:
        """For the known memories, and for the nearest others."""
        provider, ledger = self._provider(), self.env["ai.usage"]
        if not provider or not (embed := provider._embedder()) or not ledger._has_tokens_left_today(self.env.user):
            return {}
        query, model = query[:MAX_QUERY_CHARACTERS], provider.embedding_model
        if not (wanted := outside(("memory_query", query), partial(_query_vector, embed, query))):
            return {}
        ledger._count_embedded(provider, [query], self.env.user)
        self.env.cr.execute(
            """SELECT found.* FROM unnest(%s) AS wanted(shelf),
                      LATERAL (SELECT memory_id, signs FROM ai_memory_vectors WHERE shelf = wanted.shelf AND model = %s
                                ORDER BY memory_id DESC LIMIT %s) AS found""",
            [partitions, model, MAX_COMPARED],
        )
        nearest = vectors.nearest(wanted, self.env.cr.fetchall(), NEAREST)
        self.env.cr.execute(
            "SELECT memory_id, vector FROM ai_memory_vectors WHERE memory_id = ANY(%s) AND model = %s",
            [known + nearest, model],
        )
        rows = self.env.cr.fetchall()
        cosines = {key: vectors.cosine(wanted, bytes(vector)) for key, vector in rows if len(vector) == len(wanted)}
        return {key: cosine for key, cosine in cosines.items() if cosine >= MIN_COSINE or key in known}

    @api.model
    def _embed_missing(self) -> None:
        """The cron's entry. No transaction is open while the provider works."""
        provider, deadline = self._provider(), time.monotonic() + SLICE_SECONDS
        if not provider or not (embed := provider._embedder()):
            return
        model, ledger, nobody = provider.embedding_model, self.env["ai.usage"], self.env["res.users"]
        self.env.flush_all()
        while ledger._has_tokens_left_today(nobody) and (rows := self._missing(model)):
            if time.monotonic() > deadline:
                self._wake()
                return
            self.env.cr.commit()  # pylint: disable=invalid-commit
            texts = [text for *_memory, text in rows]
            try:
                embedded = _embedded(embed, texts)
            except ProviderError as error:
                _logger.warning("Memories got no embeddings this time (%s)", error.cause)
                return
            ledger._count_embedded(provider, texts, nobody)
            for (memory_id, digest, _text), vector in zip(rows, embedded, strict=True):
                self.env.cr.execute(
                    """INSERT INTO ai_memory_vectors
                       SELECT id, shelf, %s, %s, %s FROM ai_memory WHERE id = %s AND digest = %s AND shelf IS NOT NULL
                           ON CONFLICT (memory_id) DO UPDATE
                          SET model = EXCLUDED.model, signs = EXCLUDED.signs, vector = EXCLUDED.vector""",
                    [model, vectors.signs(vector), vector, memory_id, digest],
                )

    def _missing(self, model: str) -> list[tuple[int, str, str]]:
        self.env.cr.execute(
            """SELECT id, digest, concat_ws(': ', subject, content) FROM ai_memory
                WHERE shelf IS NOT NULL
                  AND NOT EXISTS (SELECT FROM ai_memory_vectors WHERE memory_id = ai_memory.id AND model = %s)
                ORDER BY id DESC LIMIT %s""",
            [model, BATCH],
        )
        return list(self.env.cr.fetchall())


Embedder = Callable[[list[str]], list[list[float]]]


def _query_vector(embed: Embedder, query: str) -> bytes:
    try:
        return vectors.packed(embed([query])[0])
    except ProviderError:
        return b""


def _embedded(embed: Embedder, texts: list[str]) -> list[bytes]:
    """A text that the provider refuses gets an empty vector, so that it can't hold up the others for ever."""
    try:
        return [vectors.packed(vector) for vector in embed(texts)]
    except ProviderError as error:
        if error.cause != "refused" and not isinstance(error, ContextOverflow):
            raise
    # If even this is refused, the fault is not in the texts.
    embed(["test"])
    half = len(texts) // 2
    return _embedded(embed, texts[:half]) + _embedded(embed, texts[half:]) if half else [b""]
