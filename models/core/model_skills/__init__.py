from . import ai_skill_type
from . import ai_prompt
from . import ai_skill_type_prompt
from . import ai_skill_type_agent
