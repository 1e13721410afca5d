from . import ai_task_setup
