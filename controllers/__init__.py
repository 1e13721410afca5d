"""HTTP entry points. Each checks who calls, and hands over to a model."""

from . import chat
from . import webhook
from . import mcp
from . import widgets
