"""Code skills: scripts that run in a Docker container, with no access to Odoo.

`ai.sandbox` runs a job and keeps the files that it produces. A script that a model wrote, or one that may connect to a
host that no administrator has listed, always waits for a person.
"""

from . import ai_produced_file
from . import ai_sandbox_job
from . import ai_sandbox
from . import ai_sandbox_review
from . import ai_skill
from . import ai_skill_type_code
from . import ai_approval
from . import ai_guard
from . import ai_run
from . import ir_attachment
from . import res_config_settings
from . import ir_ui_menu

DEPENDS = ["apis"]
