from . import ai_mcp
from . import ai_run
from . import res_config_settings
