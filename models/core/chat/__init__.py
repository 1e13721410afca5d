"""The chat: a person's private conversations with an assistant.

Each message is a turn (`ai.turn`) with a run of its own, which a worker advances one step at a time. A message that
plainly asks for a plan starts it directly (`ai_turn_routing`). Any other goes to a model, whose tool calls pass the
gate one by one (`ai_turn_loop`). The screen hears of progress over the bus (`channel`) and loads the turn again
(`ai_turn_display`). Features join in through the methods in `ai_turn_hooks`.
"""

from . import ai_turn
from . import ai_turn_hooks
from . import ai_turn_entry
from . import ai_turn_routing
from . import ai_turn_prompt
from . import ai_turn_loop
from . import ai_turn_display
from . import ai_conversation
from . import ai_conversation_client
from . import ir_websocket
from . import tools
