"""The MCP server: offers the tools and skills to an outside client, as the user whose API key it holds.

`controllers/mcp.py` signs the client in, `lib/mcp.py` speaks the protocol, and `ai.mcp` sends each call through the
gate. A call that must ask gives the client a link, which only a person who is signed in can approve.
"""

from . import ai_approval
from . import ai_mcp
from . import ai_run
from . import res_config_settings
