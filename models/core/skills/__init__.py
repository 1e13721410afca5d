"""Skills: how to do one job, as instructions for a model or as something that executes.

An `ai.skill` is a working copy. Publishing keeps its content as an `ai.skill.version`, which is what assistants use
(`ai_skill_publishing`) and find in the catalogue (`ai_skill_catalogue`). Skills that addons ship stay up to date until
someone edits them (`ai_skill_factory`). Each type of skill is one file, `ai_skill_type_*`, and features add more.
"""

from . import ai_skill
from . import ai_skill_part
from . import ai_skill_input
from . import ai_skill_version
from . import ai_skill_publishing
from . import ai_skill_catalogue
from . import ai_skill_factory
from . import ai_skill_type
from . import ai_skill_step
from . import ai_skill_type_plan
from . import ai_prompt
from . import ai_skill_type_prompt
from . import ai_skill_type_agent
from . import ir_model_data
from . import res_config_settings
from . import tools
