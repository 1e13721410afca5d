from . import dry_run
from . import first_coding
from . import ai_task_setup
