"""A sub-agent is bound by all that binds its callers."""

from dataclasses import replace

from odoo import models

from ....lib.precedence import Facts
from ....lib.rulebook import Policy, Rulebook
from ..runs.calls import Call


class AiGate(models.AbstractModel):
    _inherit = "ai.gate"

    def _check_capability(self, run: models.Model, code: str) -> None:
        for bound in run + run._callers():
            super()._check_capability(bound, code)


class AiRules(models.AbstractModel):
    _inherit = "ai.rules"

    def _facts(self, call: Call, book: Rulebook) -> Facts:
        facts = super()._facts(call, book)
        for caller in call.run._callers():
            theirs = super()._facts(replace(call, run=caller), book).override
            facts = replace(facts, override=max(facts.override, theirs, key=["never", "policy", "always"].index))
        return facts

    def _candidate_policies(self, call: Call, book: Rulebook, facts: Facts) -> list[Policy]:
        found = super()._candidate_policies(call, book, facts)
        for caller in call.run._callers():
            theirs = super()._candidate_policies(replace(call, run=caller), book, facts)
            found = [policy for policy in book.policies if policy in found or policy in theirs]
        return found
