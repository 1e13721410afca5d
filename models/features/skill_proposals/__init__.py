from . import ai_skill_proposal
from . import ai_skill_proposal_part
from . import ai_guard
from . import ai_skill
from . import tools
