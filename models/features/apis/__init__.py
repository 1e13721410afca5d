from . import ai_credential
from . import ai_assistant_skill
from . import res_config_settings
from . import ai_run_step
from . import ai_skill
from . import ai_skill_type_service
from . import ai_skill_type_api
from . import ai_skill_type_kql
