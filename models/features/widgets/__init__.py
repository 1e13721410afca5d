"""Widgets: interactive pages under an answer, from the tool `show_page`, a script's `widget.html`, or `payables`.

An `ai.widget` belongs to a turn and is served in a frame without network (`frame`). Where the browser can't confine a
script, a page that untrusted text may have shaped is shown without its scripts.
"""

from . import ai_widget
from . import ai_conversation
from . import ai_turn
from . import ai_run
from . import ai_produced_file
from . import ai_sandbox
from . import tools

DEPENDS = ["aged_balances", "sandbox", "skill_packages"]
