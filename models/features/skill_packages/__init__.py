"""Skills as packages in the agentskills.io format: `importing`, `exporting`, and the `files` that come with them.

A skill from the web is third-party. The main assistant never reads it: it hands over a request, and an isolated run
follows the instructions (`ai_skill_type_third_party`), with only its own files and the user's attachments (`ai_guard`).
"""

from . import ai_skill_bundle
from . import ai_skill
from . import ai_skill_type_third_party
from . import ai_conversation
from . import ai_run
from . import ai_turn
from . import tools
from . import ai_guard

DEPENDS = ["apis", "sandbox"]
