"""A question that is asked again on a schedule, and whose answer is sent to the person who asked.

Each time is a chat turn in a new conversation of that person's, with their own rights. Nobody watches it, so any change
waits for their approval. When the run ends, its answer and files are posted on the schedule, which notifies them.
"""

from . import ai_scheduled_answer
from . import ai_run
