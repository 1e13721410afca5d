from collections.abc import Iterable
from datetime import timedelta
from itertools import pairwise
from typing import NamedTuple

from odoo import api, fields, models

from ....lib.memory import ranking
from ....lib.search import bm25
from ....lib.search.terms import likeness
from ..term_index.ai_term_index import array_literal

# The best by their own words are ranked again, with their links, subject and use.
CANDIDATES = 60
# Links are followed from the best few, and only so far, whatever a hub has.
SEEDS, MAX_LINKS_EACH, MAX_LINKS = 20, 25, 200
# Events that were saved one after another, with no longer pause than this, count as linked.
MAX_PAUSE = timedelta(minutes=15)
MAX_QUERY_CHARACTERS = 50_000
MIN_LIKENESS, MAX_SIMILAR = 0.5, 3
ENTRY_FIELDS = ["content", "subject", "memory_type", "scope", "create_date"]


class Facts(NamedTuple):
    subject: str
    vigour: float
    digest: str
    is_question: bool


class AiMemory(models.Model):
    _inherit = "ai.memory"

    @api.model
    def _ranked(self, query: str, partitions: list[str], limit: int, words_only: bool = False) -> bm25.Scores:
        """The best memories in these partitions, best first. Pass the ids through `_readable`."""
        self.flush_model()
        self.env["ai.memory.link"].flush_model()
        self.env.cr.execute(
            """SELECT shelf, count(*),
                      (SELECT min(shelf) FROM ai_memory_vectors WHERE shelf >= ai_memory.shelf) = shelf,
                      EXISTS (SELECT FROM ai_memory_link WHERE audience IN (0, %s))
                 FROM ai_memory WHERE shelf = ANY(%s) GROUP BY shelf""",
            [self.env.uid, partitions],
        )
        if not (rows := self.env.cr.fetchall()):
            return {}
        filled, counts, are_embedded, has_links = zip(*rows, strict=True)
        sizes, by_meaning = dict(zip(filled, counts, strict=True)), not words_only and any(are_embedded)
        query = query[:MAX_QUERY_CHARACTERS]
        by_word = self.env["ai.memory.index"]._scores_by_word(query, sizes)
        found = list(bm25.best(bm25.summed(by_word), max(CANDIDATES, 2 * limit)))
        cosines = self.env["ai.memory.vectors"]._cosines(query, list(sizes), found) if by_meaning else {}
        links = self._links_around(found[:SEEDS]) if any(has_links) else set()
        if not words_only and any(partition.endswith("/episodic") for partition in sizes):
            links |= self._saved_in_a_row(found[:SEEDS])
        facts = self._facts({*found, *cosines}.union(*links), sizes)
        scores = ranking.spread(by_word, facts, links, {key for key, own in facts.items() if own.is_question})
        if cosines := {key: cosine for key, cosine in cosines.items() if key in facts}:
            scores = ranking.fused(scores, cosines)
        boosts = ranking.subject_boosts((own.subject for own in facts.values()), query)
        scores = {key: score * boosts[facts[key].subject] * facts[key].vigour for key, score in scores.items()}
        # The same fact can stand in two scopes.
        once = {(facts[key].subject, facts[key].digest): key for key in reversed(bm25.best(scores, len(scores)))}
        return bm25.best({key: scores[key] for key in once.values()}, limit)

    def _facts(self, ids: set[int], partitions: dict[str, int]) -> dict[int, Facts]:
        """Of those that are in these partitions and have not expired."""
        self.env.cr.execute(
            """SELECT id, shelf, coalesce(subject, ''), coalesce(vigour, 1), digest, strpos(content, '?') > 0
                 FROM ai_memory WHERE id = ANY(%s::int[]) AND (expiry_date IS NULL OR expiry_date > %s)""",
            [array_literal(ids), fields.Datetime.now()],
        )
        return {row[0]: Facts(*row[2:]) for row in self.env.cr.fetchall() if row[1] in partitions}

    def _saved_in_a_row(self, seeds: list[int]) -> set[tuple[int, int]]:
        """Links between each episodic seed and the two before and after it in its own partition."""
        self.env.cr.execute(
            """SELECT seed.id, near.id, near.create_date FROM ai_memory AS seed, LATERAL (
                   (SELECT id, create_date FROM ai_memory WHERE memory_type = 'episodic'
                       AND shelf = seed.shelf AND id < seed.id ORDER BY id DESC LIMIT 2)
                   UNION ALL
                   (SELECT id, create_date FROM ai_memory WHERE memory_type = 'episodic'
                       AND shelf = seed.shelf AND id >= seed.id ORDER BY id LIMIT 3)
               ) AS near WHERE seed.id = ANY(%s::int[]) AND seed.memory_type = 'episodic'""",
            [array_literal(seeds)],
        )
        return {
            (later, earlier)
            for (seed, earlier, start), (same, later, end) in pairwise(sorted(self.env.cr.fetchall()))
            if seed == same and end - start <= MAX_PAUSE
        }

    def _links_around(self, seeds: list[int]) -> set[tuple[int, int]]:
        near = self._links_of(seeds)
        return near | self._links_of(sorted(set().union(*near).difference(seeds)))

    def _links_of(self, ids: list[int]) -> set[tuple[int, int]]:
        if not ids:
            return set()
        self.env.cr.execute(
            """SELECT link.* FROM unnest(%(ids)s::int[]) AS wanted(id), LATERAL (
                   (SELECT source_id, target_id FROM ai_memory_link
                     WHERE source_id = wanted.id AND audience = ANY(%(audiences)s) LIMIT %(each)s)
                   UNION ALL
                   (SELECT source_id, target_id FROM ai_memory_link
                     WHERE target_id = wanted.id AND audience = ANY(%(audiences)s) LIMIT %(each)s)
               ) AS link LIMIT %(all)s""",
            {"ids": array_literal(ids), "audiences": [0, self.env.uid], "each": MAX_LINKS_EACH, "all": MAX_LINKS},
        )
        return set(self.env.cr.fetchall())

    @api.model
    def _readable(self, ids: Iterable[int]) -> models.Model:
        """In this order. The partitions have chosen them, and the record rules have the last word."""
        if not (ids := list(ids)):
            return self.browse()
        allowed = set(self.search_fetch([("id", "in", ids)], ENTRY_FIELDS).ids)
        return self.browse(key for key in ids if key in allowed)

    @api.model
    def _standing(self, partitions: list[str], limit: int) -> models.Model:
        current = ["|", ("expiry_date", "=", False), ("expiry_date", ">", fields.Datetime.now())]
        domain = [("is_standing", "=", True), ("shelf", "in", partitions), *current]
        return self._readable(self.sudo().search(domain, limit=limit).ids)

    def _similar(self, partitions: list[str]) -> models.Model:
        """Those that may say the same as this one, or contradict it."""
        ranked = self._ranked(f"{self.subject or ''} {self.content}", partitions, 10, words_only=True)
        others = self._readable(ranked) - self
        return others.filtered(lambda other: likeness(self.content, other.content) >= MIN_LIKENESS)[:MAX_SIMILAR]
