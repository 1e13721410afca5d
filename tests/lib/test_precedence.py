from dataclasses import replace
from itertools import product

import pytest

from ...lib.precedence import Facts, Verdict
from ...lib.precedence import decide as decision


def decide(facts):
    return decision(facts).verdict


DELETES = frozenset({"deletes_data"})
DRAFT = {"draft_only": True}

TABLE = [
    ("allow", {}, "run"),
    ("ask", {}, "ask"),
    ("deny", {}, "denied"),
    ("ask", {"rule": "allow"}, "run"),
    ("allow", {"rule": "ask"}, "ask"),
    ("allow", {"rule": "deny"}, "denied"),
    ("deny", {"rule": "allow"}, "denied"),
    # Always allow
    ("ask", {"remembered": True}, "run"),
    ("ask", {"remembered": True, "policy_matches": True}, "policy"),
    ("ask", {"remembered": True, "switch": True}, "switch"),
    ("ask", {"remembered": True, "acts": False, "write_mode": "auto"}, "ask"),
    # Sensitive actions
    ("allow", {"tags": DELETES}, "sensitive"),
    ("allow", {"tags": frozenset({"spends_money"}), "remembered": True}, "sensitive"),
    ("allow", {"tags": frozenset({"grants_access"}), "override": "never"}, "sensitive"),
    ("allow", {"tags": DELETES, "override": "never", "policy_matches": True}, "policy"),
    ("allow", {"tags": frozenset({"touches_pii"})}, "run"),
    ("allow", {"always_asks": True, "override": "never", "own_request": True, **DRAFT}, "sensitive"),
    ("allow", {"always_asks": True, "write_mode": "auto"}, "needs_presence"),
    ("allow", {"sensitive": True, "override": "never", "remembered": True}, "sensitive"),
    ("allow", {"sensitive": True, "write_mode": "auto"}, "sensitive"),
    # Policies, switches and overrides
    ("allow", {"policy_matches": True}, "policy"),
    ("allow", {"switch": True}, "switch"),
    ("allow", {"switch": True, "policy_matches": True}, "policy"),
    ("allow", {"override": "always", "policy_matches": True}, "override"),
    ("ask", {"override": "never", "switch": True, "policy_matches": True}, "run"),
    ("ask", {"override": "never", "write_mode": "confirm"}, "run"),
    # A person's own request
    ("ask", {"own_request": True, **DRAFT}, "run"),
    ("ask", {"own_request": True, "policy_matches": True, "override": "always", **DRAFT}, "run"),
    ("ask", {"own_request": True}, "ask"),
    ("allow", {"own_request": True, "policy_matches": True}, "policy"),
    # Steps of what was approved
    ("ask", {"covered": True, "write_mode": "confirm", **DRAFT}, "run"),
    ("ask", {"covered": True}, "ask"),
    # Unattended runs
    ("allow", {"write_mode": "confirm", **DRAFT}, "write_mode"),
    ("allow", {"write_mode": "confirm", "acts": False}, "run"),
    ("ask", {"write_mode": "confirm", "only_creates": True}, "write_mode"),
    ("ask", {"write_mode": "hybrid", "only_creates": True}, "run"),
    ("ask", {"write_mode": "hybrid", "only_creates": True, "policy_matches": True}, "policy"),
    ("ask", {"write_mode": "hybrid", "only_creates": True, "tags": DELETES}, "sensitive"),
    ("allow", {"write_mode": "hybrid", **DRAFT}, "write_mode"),
    ("ask", {"write_mode": "auto", **DRAFT}, "run"),
    ("ask", {"write_mode": "auto", "tags": DELETES, **DRAFT}, "run"),
    ("ask", {"write_mode": "auto", "policy_matches": True, **DRAFT}, "policy"),
    ("ask", {"write_mode": "auto", "switch": True, **DRAFT}, "switch"),
    ("allow", {"write_mode": "auto"}, "write_mode"),
]


@pytest.mark.parametrize(("capability", "facts", "verdict"), TABLE)
def test_precedence(capability, facts, verdict):
    assert decide(Facts(capability, **facts)) is Verdict(verdict)


def test_over_all_facts_a_deny_holds_and_a_sensitive_action_asks():
    flags = ["acts", "draft_only", "only_creates", "switch", "policy_matches", "own_request", "covered", "remembered"]
    modes, overrides = [None, "confirm", "hybrid", "auto"], ["policy", "always", "never"]
    for mode, override, *values in product(modes, overrides, *[[False, True]] * len(flags)):
        facts = Facts("allow", "allow", write_mode=mode, override=override, **dict(zip(flags, values, strict=True)))
        assert decide(replace(facts, capability="deny")) is decide(replace(facts, rule="deny")) is Verdict.DENIED
        assert decide(replace(facts, always_asks=True)) is not Verdict.RUN
        assert decide(replace(facts, sensitive=True)).asks
        assert facts.draft_only or decide(replace(facts, tags=DELETES)).asks
