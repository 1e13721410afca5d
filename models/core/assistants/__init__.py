"""Assistants: a role, the capabilities and skills that it may use, and its model.

An agent is an assistant that also has a user of its own to work as, and a person who supervises it.
"""

from . import ai_assistant
from . import ai_assistant_agent
from . import ai_assistant_skill
