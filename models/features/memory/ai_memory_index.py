from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from odoo import models
from odoo.tools import SQL

from ....lib.memory import ranking
from ....lib.memory.terms import LANGUAGES, Stems, Word, analysed, key_of

# A longer query keeps its rarest words.
MAX_WORDS = 24
# Past this many memories a word is simply common: it is not counted further, and its prefix is not read.
COMMON = 500


class AiMemoryIndex(models.AbstractModel):
    """For each term of each partition, the memories that have it. It holds hashes, never a word."""

    _name = "ai.memory.index"
    _description = "AI Memory Index"

    def init(self) -> None:
        self.env.cr.execute(
            """CREATE TABLE IF NOT EXISTS ai_memory_index (
                   key bigint NOT NULL,
                   memory_id integer NOT NULL REFERENCES ai_memory ON DELETE CASCADE,
                   impact smallint NOT NULL);
               CREATE INDEX IF NOT EXISTS ai_memory_index_key_index
                   ON ai_memory_index (key, memory_id, impact);
               CREATE INDEX IF NOT EXISTS ai_memory_index_memory_index ON ai_memory_index (memory_id)"""
        )

    def _add(self, memories: models.Model) -> None:
        if not (memories := memories.filtered("shelf")):
            return
        texts = [f"{memory.subject or ''} {memory.content}" for memory in memories]
        partitions = memories.mapped("shelf")
        rows = [
            (key_of(partition, term), memory_id, impact)
            for memory_id, partition, words in zip(memories.ids, partitions, analysed(texts, self._stems), strict=True)
            for term, impact in ranking.impacts(words).items()
        ]
        if rows:
            self.env.cr.execute(
                "INSERT INTO ai_memory_index SELECT * FROM unnest(%s::bigint[], %s::int[], %s::smallint[])",
                [_array(column) for column in zip(*rows, strict=True)],
            )
        self.env["ai.memory.vectors"]._wake()

    def _renew(self, memory: models.Model) -> None:
        self.env.cr.execute("DELETE FROM ai_memory_index WHERE memory_id = %s", [memory.id])
        self.env["ai.memory.vectors"]._drop(memory)
        self._add(memory)

    def _stems(self, words: list[str]) -> Stems:
        stems = SQL(", ").join(SQL("(ts_lexize(%s, word))[1]", f"pg_catalog.{name}_stem") for name in LANGUAGES)
        self.env.cr.execute(SQL("SELECT word, %s FROM unnest(%s::text[]) AS word", stems, words))
        return {word: found for word, *found in self.env.cr.fetchall()}

    def _scores_by_word(self, query: str, sizes: dict[str, int]) -> list[ranking.Scores]:
        """`sizes` says how many memories each partition to search has."""
        [words] = analysed([query], self._stems, is_query=True)
        words, partitions = list({word.stems: word for word in words}.values()), list(sizes)
        if len(words) > MAX_WORDS:
            words = self._rarest(words, partitions)
        by_stem = self._postings([word.stems for word in words], partitions)
        prefixs = [{word.prefix} if len(found) < COMMON else () for word, found in zip(words, by_stem, strict=True)]
        total = sum(sizes.values())
        return [
            ranking.word_scores(*pair, total) for pair in zip(by_stem, self._postings(prefixs, partitions), strict=True)
        ]

    def _postings(self, term_sets: Sequence[Collection[str]], partitions: list[str]) -> list[ranking.Postings]:
        keys = [[key_of(partition, term) for partition in partitions for term in terms if term] for terms in term_sets]
        self.env.cr.execute(
            """SELECT key, found.* FROM unnest(%s::bigint[]) AS wanted(key),
                      LATERAL (SELECT array_agg(memory_id) AS ids, array_agg(impact)
                                 FROM ai_memory_index WHERE key = wanted.key) AS found
                WHERE ids IS NOT NULL""",
            [_array({key for own in keys for key in own})],
        )
        found = {key: columns for key, *columns in self.env.cr.fetchall()}
        return [
            dict(chain.from_iterable(zip(*found[key], strict=True) for key in sorted(own) if key in found))
            for own in keys
        ]

    def _rarest(self, words: list[Word], partitions: list[str]) -> list[Word]:
        """Judged by their prefixs, which take one look each."""
        terms = {word: word.prefix or min(word.stems) for word in words}
        keys = {key_of(partition, term): term for term in set(terms.values()) for partition in partitions}
        self.env.cr.execute(
            """SELECT key, (SELECT count(*) FROM (SELECT FROM ai_memory_index WHERE key = wanted.key LIMIT %s) AS some_)
                 FROM unnest(%s::bigint[]) AS wanted(key)""",
            [COMMON, _array(keys)],
        )
        counts: Counter[str] = Counter()
        for key, count in self.env.cr.fetchall():
            counts[keys[key]] += count
        known = [word for word in words if counts[terms[word]]]
        return sorted(known, key=lambda word: (counts[terms[word]], -word.count))[:MAX_WORDS]


def _array(numbers: Iterable[int]) -> str:
    """PostgreSQL reads one literal much faster than a list of expressions."""
    return f"{{{','.join(map(str, numbers))}}}"
