"""Saved tests of a skill, which show whether an edit or another model made it better.

An `ai.skill.test` is a message or inputs, with what should come of them. Running it on one content of the skill with
one provider gives an `ai.skill.test.result`. A worker plays it in a savepoint that is always rolled back (`dry_run`),
while what no rollback could undo is held back (`held_back`, `isolation`). `lib/expectations.py` gives the verdict.
"""

from . import ai_skill_test
from . import ai_skill_test_call
from . import ai_skill_test_result
from . import ai_skill
from . import ai_run
from . import ai_assistant
from . import ai_provider
from . import ai_guard
from . import ai_turn
from . import ai_conversation
from . import ai_rating
from . import held_back
from . import isolation
from . import tools

DEPENDS = ("ratings", "sandbox")
