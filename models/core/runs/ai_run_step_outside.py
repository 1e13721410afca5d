"""A write outside Odoo is made once. If its result is unknown, a person decides whether to repeat it."""

import hashlib
import json
from collections.abc import Callable, Hashable
from datetime import datetime
from typing import Any, TypeVar

from odoo import api, fields, models
from odoo.exceptions import UserError

from ....lib.outside import Suspended, outside
from .calls import Call

Result = TypeVar("Result")


class AiRunStep(models.Model):
    _inherit = "ai.run.step"

    unsettled_write = fields.Char(
        groups=fields.NO_ACCESS, help="The digest of a request that may have arrived, and whose result is not known."
    )

    @api.model
    def _keep(self, call: Call, **values: Any) -> None:
        """On the call's step, for its later passes."""
        self._store(call.run, call.key, "running", datetime.now(), values)

    @api.model
    def _of(self, call: Call) -> models.Model:
        return self.sudo().search([("run_id", "=", call.run.id), ("key", "=", call.key)])

    @api.model
    def _write_once(self, call: Call, key: Hashable, work: Callable[[], Result], request: Any) -> Result:
        """Like `outside`, for a call's one piece of work that may change something outside Odoo.

        The step is marked, and that is committed, before the work begins. Until the caller knows the result and says so
        with `_settle`, an equal request is made nowhere in this run, its sub-agents' or its work item's.
        """
        digest = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
        first = call.run._outermost()
        marked = self._unsettled(first.work_item_id._all_runs() | first).filtered(
            lambda step: step.unsettled_write == digest
        )
        if marked - self._of(call):
            raise self._unknown_result(self.env._("The same request was made before."))
        # Only a pass whose slow work is really done gets past this, and not one that just queues the run.
        outside((key, "claimed"), lambda: None)
        self._keep(call, unsettled_write=digest)
        try:
            return outside(key, work)
        except Suspended:
            if marked:
                raise self._unknown_result(self.env._("The call was interrupted.")) from None
            raise

    @api.model
    def _settle(self, call: Call) -> None:
        self._keep(call, unsettled_write=None)

    @api.model
    def _unsettled(self, runs: models.Model) -> models.Model:
        return self.sudo().search([("run_id", "in", (runs | runs._delegates()).ids), ("unsettled_write", "!=", False)])

    @api.model
    def _unknown_result(self, cause: str) -> UserError:
        return UserError(
            self.env._(
                "It is not known whether this was carried out, so it was not started again. "
                "A person must check at the other end before it is repeated. %s",
                cause,
            )
        )
