from collections.abc import Iterable

from odoo import api, fields, models

from ....lib.memory import ranking
from ....lib.memory.terms import likeness

# The best by their own words are ranked again, with their links, subject and use.
CANDIDATES = 60
# Links are followed from the best few, and only so far, whatever a hub has.
SEEDS, MAX_LINKS_EACH, MAX_LINKS = 20, 25, 200
MAX_QUERY_CHARACTERS = 50_000
MIN_LIKENESS, MAX_SIMILAR = 0.5, 3
ENTRY_FIELDS = ["content", "subject", "memory_type", "scope", "create_date"]


class AiMemory(models.Model):
    _inherit = "ai.memory"

    @api.model
    def _ranked(self, query: str, partitions: list[str], limit: int, by_meaning: bool = True) -> ranking.Scores:
        """The best memories in these partitions, best first. Pass the ids through `_readable`."""
        self.flush_model()
        self.env.cr.execute(
            """SELECT shelf, count(*),
                      (SELECT min(shelf) FROM ai_memory_vectors WHERE shelf >= ai_memory.shelf) = shelf
                 FROM ai_memory WHERE shelf = ANY(%s) GROUP BY shelf""",
            [partitions],
        )
        if not (rows := self.env.cr.fetchall()):
            return {}
        sizes = {partition: size for partition, size, _embedded in rows}
        by_meaning = by_meaning and any(embedded for _partition, _size, embedded in rows)
        query = query[:MAX_QUERY_CHARACTERS]
        by_word = self.env["ai.memory.index"]._scores_by_word(query, sizes)
        found = list(ranking.best(ranking.summed(by_word), max(CANDIDATES, 2 * limit)))
        cosines = self.env["ai.memory.vectors"]._cosines(query, list(sizes), found) if by_meaning else {}
        links = self._links_around(found[:SEEDS])
        facts = self._facts({*found, *cosines}.union(*links), sizes)
        scores = ranking.spread(by_word, facts, links)
        if cosines := {key: cosine for key, cosine in cosines.items() if key in facts}:
            scores = ranking.fused(scores, cosines)
        boosts = ranking.subject_boosts((subject for subject, _vigour, _digest in facts.values()), query)
        scores = {key: score * boosts[facts[key][0]] * facts[key][1] for key, score in scores.items()}
        # The same fact can stand in two scopes.
        once = {(facts[key][0], facts[key][2]): key for key in reversed(ranking.best(scores, len(scores)))}
        return ranking.best({key: scores[key] for key in once.values()}, limit)

    def _facts(self, ids: set[int], partitions: dict[str, int]) -> dict[int, tuple[str, float, str]]:
        """Subject, vigour and digest, of those that are in these partitions and have not expired."""
        self.env.cr.execute(
            """SELECT id, shelf, coalesce(subject, ''), coalesce(vigour, 1), digest FROM ai_memory
                WHERE id = ANY(%s) AND (expiry_date IS NULL OR expiry_date > %s)""",
            [list(ids), fields.Datetime.now()],
        )
        return {row[0]: row[2:] for row in self.env.cr.fetchall() if row[1] in partitions}

    def _links_around(self, seeds: list[int]) -> set[tuple[int, int]]:
        near = self._links_of(seeds)
        return near | self._links_of(sorted(set().union(*near).difference(seeds)))

    def _links_of(self, ids: list[int]) -> set[tuple[int, int]]:
        if not ids:
            return set()
        self.env["ai.memory.link"].flush_model()
        self.env.cr.execute(
            """SELECT link.* FROM unnest(%(ids)s) AS wanted(id), LATERAL (
                   (SELECT source_id, target_id FROM ai_memory_link
                     WHERE source_id = wanted.id AND audience = ANY(%(audiences)s) LIMIT %(each)s)
                   UNION ALL
                   (SELECT source_id, target_id FROM ai_memory_link
                     WHERE target_id = wanted.id AND audience = ANY(%(audiences)s) LIMIT %(each)s)
               ) AS link LIMIT %(all)s""",
            {"ids": ids, "audiences": [0, self.env.uid], "each": MAX_LINKS_EACH, "all": MAX_LINKS},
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
        ranked = self._ranked(f"{self.subject or ''} {self.content}", partitions, 10, by_meaning=False)
        others = self._readable(ranked) - self
        return others.filtered(lambda other: likeness(self.content, other.content) >= MIN_LIKENESS)[:MAX_SIMILAR]
