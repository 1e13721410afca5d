from . import ai_secret
from . import ai_provider
from . import ai_provider_asking
from . import ai_provider_models
from . import ai_usage
from . import ai_usage_worker
from . import res_config_settings
