"""Asking the assistant to write a skill.

The model writes a package, which `draft` validates and `script_trial` tries in the sandbox. It is stored as an
`ai.skill.proposal` that nobody can change, and only an AI Administrator's click on its card installs it.
"""

from . import ai_skill_proposal
from . import ai_skill_proposal_part
from . import ai_guard
from . import ai_run
from . import ir_ui_menu
from . import tools

DEPENDS = ["apis", "sandbox", "skill_packages"]
