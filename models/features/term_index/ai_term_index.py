from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from odoo import models
from odoo.tools import SQL
from odoo.tools.lru import LRU
from odoo.tools.sql import create_index

from ....lib.search import bm25
from ....lib.search.terms import LANGUAGES, Stems, Word, analysed, key_of

# A longer query keeps its rarest words.
MAX_WORDS = 24
# Past this many entries a word is simply common: it is not counted further, and its prefix does not score.
COMMON = 500
# Among fewer entries than this, reading a common word's prefix in vain costs less than a second query.
FEW = 4 * COMMON

_STEMS = ", ".join(f"(ts_lexize('pg_catalog.{name}_stem', word))[1]" for name in LANGUAGES)
_STEMS_QUERY = f"SELECT word, {_STEMS} FROM unnest(%s::text[]) AS word"
_recent_stems = LRU(20_000)


class AiTermIndex(models.AbstractModel):
    """For each term of each partition, the entries that have it. It holds hashes, never a word."""

    _name = "ai.term.index"
    _description = "AI Term Index"
    # A model that inherits this gets a table of its own. It names the entries' table, and its own column for them.
    _entry_table = _entry_column = ""
    # How many words an entry usually has, without stop words.
    _usual_words = 15

    def init(self) -> None:
        if not self._entry_table:
            return
        cursor, table, column = self.env.cr, self._table, self._entry_column
        cursor.execute(
            SQL(
                """CREATE TABLE IF NOT EXISTS %s (
                       key bigint NOT NULL, %s integer NOT NULL REFERENCES %s ON DELETE CASCADE,
                       impact smallint NOT NULL)""",
                *map(SQL.identifier, (table, column, self._entry_table)),
            )
        )
        create_index(cursor, f"{table}_key_index", table, ["key", column, "impact"])
        create_index(cursor, f"{table}_{column.removesuffix('_id')}_index", table, [column])

    def _insert(self, ids: Sequence[int], partitions: Sequence[str], texts: Sequence[str]) -> None:
        impacts = [bm25.impacts(words, self._usual_words) for words in analysed(texts, self._stems)]
        placed = [[(partition, term) for term in terms] for partition, terms in zip(partitions, impacts, strict=True)]
        keys = {pair: key_of(*pair) for pair in set().union(*placed)}
        if keys:
            self.env.cr.execute(
                SQL(
                    "INSERT INTO %s SELECT * FROM unnest(%s::bigint[], %s::int[], %s::smallint[])",
                    SQL.identifier(self._table),
                    array_literal(map(keys.__getitem__, chain(*placed))),
                    array_literal(entry for entry, terms in zip(ids, impacts, strict=True) for _term in terms),
                    array_literal(impact for terms in impacts for impact in terms.values()),
                )
            )

    def _remove(self, ids: Sequence[int]) -> None:
        names = map(SQL.identifier, (self._table, self._entry_column))
        self.env.cr.execute(SQL("DELETE FROM %s WHERE %s = ANY(%s::int[])", *names, array_literal(ids)))

    def _stems(self, words: list[str]) -> Stems:
        known = {word: found for word in words if (found := _recent_stems.get(word))}
        if new := [word for word in words if word not in known]:
            self.env.cr.execute(_STEMS_QUERY, [new])
            for word, *found in self.env.cr.fetchall():
                known[word] = _recent_stems[word] = found
        return known

    def _scores_by_word(self, query: str, sizes: dict[str, int]) -> list[bm25.Scores]:
        """`sizes` says how many entries each partition to search has."""
        [words] = analysed([query], self._stems, is_query=True)
        words, partitions = list({word.stems: word for word in words}.values()), list(sizes)
        if len(words) > MAX_WORDS:
            words = self._rarest(words, partitions)
        total, stems = sum(sizes.values()), [word.stems for word in words]
        if total < FEW:
            both = self._postings([*stems, *({word.prefix} for word in words)], partitions)
            by_stem, by_prefix = both[: len(words)], both[len(words) :]
        else:
            by_stem = self._postings(stems, partitions)
            rare = [{word.prefix} if len(found) < COMMON else () for word, found in zip(words, by_stem, strict=True)]
            by_prefix = self._postings(rare, partitions)
        return [
            bm25.word_scores(exact, similar if len(exact) < COMMON else {}, total)
            for exact, similar in zip(by_stem, by_prefix, strict=True)
        ]

    def _postings(self, term_sets: Sequence[Collection[str]], partitions: list[str]) -> list[bm25.Postings]:
        keys = [[key_of(partition, term) for partition in partitions for term in terms if term] for terms in term_sets]
        self.env.cr.execute(
            SQL(
                """SELECT key, found.* FROM unnest(%s::bigint[]) AS wanted(key),
                          LATERAL (SELECT array_agg(%s) AS ids, array_agg(impact)
                                     FROM %s WHERE key = wanted.key) AS found
                    WHERE ids IS NOT NULL""",
                array_literal({key for own in keys for key in own}),
                SQL.identifier(self._entry_column),
                SQL.identifier(self._table),
            )
        )
        found = {key: columns for key, *columns in self.env.cr.fetchall()}
        return [
            dict(chain.from_iterable(zip(*found[key], strict=True) for key in sorted(own) if key in found))
            for own in keys
        ]

    def _rarest(self, words: list[Word], partitions: list[str]) -> list[Word]:
        """Judged by their prefixes, which take one look each."""
        terms = {word: word.prefix or min(word.stems) for word in words}
        keys = {key_of(partition, term): term for term in set(terms.values()) for partition in partitions}
        self.env.cr.execute(
            SQL(
                """SELECT key, (SELECT count(*) FROM (SELECT FROM %s WHERE key = wanted.key LIMIT %s) AS some_)
                     FROM unnest(%s::bigint[]) AS wanted(key)""",
                SQL.identifier(self._table),
                COMMON,
                array_literal(keys),
            )
        )
        counts: Counter[str] = Counter()
        for key, count in self.env.cr.fetchall():
            counts[keys[key]] += count
        known = [word for word in words if counts[terms[word]]]
        return sorted(known, key=lambda word: (counts[terms[word]], -word.count))[:MAX_WORDS]


def array_literal(numbers: Iterable[int]) -> str:
    """PostgreSQL reads one literal much faster than a list of expressions."""
    return f"{{{','.join(map(str, numbers))}}}"
