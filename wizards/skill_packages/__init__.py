from . import ai_skill_offer
from . import ai_skill_import
from . import ai_skill_export
from . import ai_skill_library
