"""The chatter: tools that read a record's messages and tracked changes, log a note on it, or send an email from it.

They keep to the limits of the record tools. An email always waits for a person, who sees its recipients and its text.
The buttons under an answer put it in Odoo's own composer (`ai_conversation`).
"""

from . import ai_conversation
from . import ai_guard
from . import tools
