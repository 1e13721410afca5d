"""Skills that call an outside service: one operation of an OpenAPI specification, or a KQL query.

Each is a skill type on top of `ai_skill_type_service`, which finds its `ai.credential` and sends the request outside
any transaction. A request that may change something is marked on its step first (`ai_run_step`), so that it is never
sent twice when its result is unknown.
"""

from . import ai_credential
from . import ai_assistant_skill
from . import res_config_settings
from . import ai_run
from . import ai_run_step
from . import ai_skill
from . import ai_skill_input
from . import ai_skill_type_service
from . import ai_skill_type_api
from . import ai_skill_type_kql
