from typing import Any

from odoo import models
from odoo.exceptions import UserError

ADDON = __name__.partition(".models.")[0]


class IrHttp(models.AbstractModel):
    _inherit = "ir.http"

    @classmethod
    def _handle_error(cls, exception: Exception) -> Any:
        """Shows this addon's own errors as a plain message.

        The web client knows an error by its exact class. Any other, even a kind of `UserError`, opens the crash dialog.
        """
        if type(exception).__module__.startswith(f"{ADDON}."):
            exception = UserError(str(exception) or type(exception).__name__)
        return super()._handle_error(exception)
