from . import ai_produced_file
from . import ai_sandbox_job
from . import ai_sandbox
from . import asking
from . import ai_skill_type_code
from . import res_config_settings
