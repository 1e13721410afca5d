from . import ai_skill_proposal
from . import ai_skill_proposal_part
from . import ai_gate
from . import ai_skill
from . import tools
