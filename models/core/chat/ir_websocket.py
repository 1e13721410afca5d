from odoo import models

from .channel import channel_of


class IrWebsocket(models.AbstractModel):
    _inherit = "ir.websocket"

    def _build_bus_channel_list(self, channels: list) -> list:
        own = [channel_of(self.env.user)] if self.env.uid and self.env.user._is_internal() else []
        return super()._build_bus_channel_list([*channels, *own])
