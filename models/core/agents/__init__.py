"""Work that nobody watches: tasks and their work items.

A task starts on a schedule, by webhook or by hand. It finds records, and queues a work item for each. An item's run
uses the task's skill as the agent's own user, and the supervisor gets a summary when a batch is over.
"""

from . import res_users
from . import ai_work_item
from . import ai_work_item_queue
from . import ai_task
from . import ai_task_starts
from . import ai_task_progress
from . import ai_task_summary
from . import ai_task_search
from . import ai_task_webhook
from . import ai_task_overview
from . import ir_actions_server
from . import res_config_settings
from . import tools
