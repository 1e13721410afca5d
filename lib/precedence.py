"""Whether a call runs, asks or is refused. The rules stand in one order, and the first that fits decides.

A change under a capability that is set to Allow just runs:

>>> decide(Facts("allow"))
Decision(rule='allow', verdict=<Verdict.RUN: 'run'>)

But a policy comes before Allow, and so does the write mode of a task that nobody watches:

>>> decide(Facts("allow", policy_matches=True)).rule
'policy'
>>> decide(Facts("allow", write_mode="confirm")).rule
'write_mode'

In Auto mode, work that stays in draft runs even where the capability is set to Ask. Nothing comes before a deny:

>>> decide(Facts("ask", draft_only=True, write_mode="auto")).verdict
<Verdict.RUN: 'run'>
>>> decide(Facts("ask", rule="deny", draft_only=True, own_request=True)).verdict
<Verdict.DENIED: 'denied'>
"""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

SENSITIVE_TAGS = frozenset({"deletes_data", "spends_money", "grants_access"})


class Verdict(Enum):
    RUN = "run"
    DENIED = "denied"
    NEEDS_PRESENCE = "needs_presence"
    # These three claim the call: it goes to a named approver.
    OVERRIDE = "override"
    POLICY = "policy"
    SWITCH = "switch"
    # These are plain asks, for the person chatting or the agent's supervisor.
    SENSITIVE = "sensitive"
    WRITE_MODE = "write_mode"
    ASK = "ask"

    @property
    def asks(self) -> bool:
        return self not in (Verdict.RUN, Verdict.DENIED, Verdict.NEEDS_PRESENCE)

    @property
    def is_claimed(self) -> bool:
        return self in (Verdict.OVERRIDE, Verdict.POLICY, Verdict.SWITCH)


@dataclass(frozen=True)
class Facts:
    # "allow", "ask" or "deny": of the capability, and of the tool or skill if that has a rule of its own.
    capability: str
    rule: str | None = None
    # It changes business data, or something outside.
    acts: bool = True
    draft_only: bool = False
    only_creates: bool = False
    tags: frozenset[str] = frozenset()
    always_asks: bool = False
    # The tool is sensitive whatever its tags.
    sensitive: bool = False
    # The skill's Approval switch, and the assistant's "policy", "always" or "never" for that skill.
    switch: bool = False
    override: str = "policy"
    policy_matches: bool = False
    # Set in an unattended run: "confirm", "hybrid" or "auto".
    write_mode: str | None = None
    # A button or a script asked for exactly this.
    own_request: bool = False
    # It belongs to a plan that was approved as a whole, or that the person started in a chat.
    covered: bool = False
    remembered: bool = False


class Decision(NamedTuple):
    rule: str
    verdict: Verdict


def rules_for(facts: Facts) -> list[tuple[str, bool, Verdict]]:
    """In their order: each rule's name, whether it fits, and what it would decide."""
    sensitive = facts.always_asks or facts.sensitive or not SENSITIVE_TAGS.isdisjoint(facts.tags)
    stays_draft = facts.draft_only and not (facts.always_asks or facts.sensitive)
    unattended = facts.write_mode is not None
    return [
        ("deny", "deny" in (facts.capability, facts.rule), Verdict.DENIED),
        ("presence", facts.always_asks and unattended, Verdict.NEEDS_PRESENCE),
        ("own_request", stays_draft and facts.own_request, Verdict.RUN),
        ("always", facts.override == "always", Verdict.OVERRIDE),
        ("never", facts.override == "never" and not sensitive, Verdict.RUN),
        ("policy", facts.policy_matches, Verdict.POLICY),
        ("switch", facts.switch and facts.override != "never", Verdict.SWITCH),
        ("draft", stays_draft and (facts.write_mode == "auto" or facts.covered), Verdict.RUN),
        ("sensitive", sensitive, Verdict.SENSITIVE),
        ("hybrid", facts.write_mode == "hybrid" and facts.only_creates, Verdict.RUN),
        ("write_mode", unattended and facts.acts, Verdict.WRITE_MODE),
        ("allow", (facts.rule or facts.capability) == "allow", Verdict.RUN),
        ("remembered", facts.remembered and not unattended, Verdict.RUN),
        ("ask", True, Verdict.ASK),
    ]


def decide(facts: Facts) -> Decision:
    return next(Decision(rule, verdict) for rule, fits, verdict in rules_for(facts) if fits)


def strictest(*rules: str) -> str:
    return max(rules, key=("allow", "ask", "deny").index)
