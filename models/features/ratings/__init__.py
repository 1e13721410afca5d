"""Thumbs up or down on an answer.

Administrators see each `ai.rating` with its skill, version and comment. The message and the answer stay private unless
their owner shares them, and are never copied: they go with their conversation.
"""

from . import ai_rating
from . import ai_turn
from . import ai_run
from . import ai_conversation
