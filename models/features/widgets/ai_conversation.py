from typing import Any

from odoo import models
from odoo.http import request

from . import frame


class AiConversation(models.Model):
    _inherit = "ai.conversation"

    def _begin_turn(self, values: dict[str, Any]) -> models.Model:
        stops_scripts = bool(request) and not frame.confines_scripts(request.httprequest.user_agent.string)
        return super()._begin_turn({**values, "stops_scripts": stops_scripts})
