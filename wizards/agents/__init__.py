"""Sets up an agent, checks its health, and shows a new webhook secret once."""

from . import ai_task_setup
from . import ai_task_health
from . import ai_task_secret
