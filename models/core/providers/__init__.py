"""Model providers: their settings and keys, asking them, and the limits on what that may cost.

`ai.provider._ask` is the one way to a model. It prepares a `ModelCall`, which a worker performs outside any
transaction. `ai.usage` counts each call and enforces the limits. `ai.secret` keeps keys and passwords encrypted, for
every feature. The wire protocols are in `lib/llm`.
"""

from . import ai_secret
from . import ai_provider
from . import ai_provider_requests
from . import ai_provider_models
from . import ai_usage
from . import ai_usage_budget
from . import ai_usage_worker
from . import res_config_settings
