from . import ai_turn
from . import ai_work_item
