from . import ai_skill_bundle
from . import ai_skill
from . import ai_skill_reading
from . import ai_skill_third_party
from . import isolation
from . import res_config_settings
from . import tools
from . import ai_guard
