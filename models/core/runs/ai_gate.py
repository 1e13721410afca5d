import json
import logging
import traceback
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime
from typing import Any

from psycopg2 import DataError, IntegrityError

from odoo import models
from odoo.exceptions import AccessError, MissingError, UserError

from ....lib.masking import masked, secrets_in
from ....lib.outside import Suspended
from ....lib.toolspec import Tool, fault_in, without_nulls
from .calls import RETRYABLE_ERRORS, ApprovalRequired, Call, MissingCredential, Refusal, Reply, current_call

_logger = logging.getLogger(__name__)


class AiGate(models.AbstractModel):
    """The one path of every tool call. Its environment is the run's acting user and company: see `ai.run._gate`."""

    _name = "ai.gate"
    _description = "AI Gate"

    def _call(self, run: models.Model, key: str, name: Any, arguments: Any, skill: models.Model | None = None) -> Reply:
        """Validate, authorise, run and record one call. A key that already has a reply gets that reply again.

        Raises `ApprovalRequired` when it waits for a person, and `Suspended` when it waits for slow work.
        """
        steps, started = self.env["ai.run.step"], datetime.now()
        earlier = steps._earlier_reply(run, key)
        if earlier and earlier.status != "waiting" and not self._must_be_read_again(name):
            return earlier
        try:
            call = self._validated(run, key, name, without_nulls(arguments), skill or self.env["ai.skill"])
        except UserError as error:
            tool = name if isinstance(name, str) and name in self.env["ai.toolbox"]._tools() else None
            steps._store(run, key, "error", started, {"tool": tool, "message": error.args[0]})
            return Reply("error", message=error.args[0])
        if earlier and run.was_held:
            call.findings.approval = self.env["ai.approval"]._of(call)
        try:
            reply = self._attempt(call)
        except (ApprovalRequired, Suspended) as pause:
            steps._record(call, "waiting" if isinstance(pause, ApprovalRequired) else "running", started)
            raise
        if reply.message:
            reply = replace(reply, message=masked(str(reply.message), secrets_in(call.arguments)))
        self._record(call, reply, started)
        return reply

    def _must_be_read_again(self, name: Any) -> bool:
        """Its record lacks a part of the result, and asking again does no harm."""
        tool = self.env["ai.toolbox"]._tools().get(str(name))
        return bool(tool and tool.unrecorded and not tool.has_side_effects and not tool.composite)

    def _validated(self, run: models.Model, key: str, name: Any, arguments: Any, skill: models.Model) -> Call:
        tool = self.env["ai.toolbox"]._tool_named(ascii(name)[:80].strip("'"))
        if fault := fault_in(arguments, tool.validator):
            raise UserError(
                self.env._("The arguments of %(tool)s are not valid: %(fault)s.", tool=tool.name, fault=fault)
            )
        parent = current_call.get(None)
        return Call(run, key, tool, arguments, skill, parent if parent and parent.run == run else None)

    def _attempt(self, call: Call) -> Reply:
        token = current_call.set(call)
        try:
            self._check_rights(call.run, call.tool)
            self._apply_policy(call)
            return Reply("ok", self._execute(call))
        except (Refusal, AccessError) as error:
            return Reply("refused", message=error.args[0])
        except MissingCredential as error:
            call.findings.setup_action = error.action
            return Reply("error", message=error.args[0])
        except MissingError:
            return Reply("error", message=self.env._("The record does not exist, or has been deleted."))
        except UserError as error:
            return Reply("error", message=error.args[0])
        except RETRYABLE_ERRORS:
            raise
        except (IntegrityError, DataError) as error:
            fault = error.diag.message_primary
            return Reply("error", message=self.env._("The database refused these values: %s", fault))
        except Exception:
            trace = masked(traceback.format_exc(), secrets_in(call.arguments))
            _logger.error("Tool %s failed in run %s\n%s", call.tool.name, call.run.id, trace)
            return Reply(
                "error", message=self.env._("Something unexpected went wrong. The server's log has the details.")
            )
        finally:
            current_call.reset(token)

    def _check_rights(self, run: models.Model, tool: Tool) -> None:
        """Rights can be lost at any time, so each call checks them anew."""
        user = self.env.user
        if not user._is_superuser():
            if not user.active or not user.has_group("ai_skills.group_ai_user"):
                raise Refusal(self.env._("%s is no longer an active AI user.", user.name))
            if not set(self.env.context["allowed_company_ids"]) <= set(user._get_company_ids()):
                raise Refusal(self.env._("%s has no access to the company that this run works in.", user.name))
        self._check_capability(run, tool.capability)

    def _check_capability(self, run: models.Model, code: str) -> None:
        user, assistant = self.env.user, run.assistant_id
        capability = self.env["ai.capability"]._named(code)
        if not capability._is_held_by(user):
            raise Refusal(self.env._("%(user)s does not hold the capability “%(code)s”.", user=user.name, code=code))
        if assistant and not assistant._is_open_to(user):
            raise Refusal(self.env._("%(user)s may not use %(assistant)s.", user=user.name, assistant=assistant.name))
        if assistant and capability not in assistant.capability_ids:
            raise Refusal(
                self.env._("%(assistant)s lacks the capability “%(code)s”.", assistant=assistant.name, code=code)
            )

    def _apply_policy(self, call: Call) -> None:
        """Return if the call may run. Otherwise raise `Refusal` or `ApprovalRequired`."""
        approval = call.findings.approval
        if approval:
            approval._check_is_approved(call)
        rules = self.env["ai.rules"]
        call.findings.skill = skill = rules._book(call).executed_by(call.tool.name, call.arguments)
        if skill and skill.capability:
            self._check_capability(call.run, skill.capability)
        ruling = rules._ruling(call)
        if approval:
            approval._consume_approval(call, ruling)
        elif ruling.verdict.asks:
            self.env["ai.approval"]._hold(call, ruling)

    def _execute(self, call: Call) -> Any:
        method = getattr(self.env["ai.toolbox"], call.tool.function.__name__)
        with nullcontext() if call.tool.composite else self.env.cr.savepoint():
            # Plain JSON, so that a result is the same whether it is fresh or replayed.
            return json.loads(json.dumps(method(**call.arguments), default=str))

    def _record(self, call: Call, reply: Reply, started: datetime) -> None:
        self.env["ai.run.step"]._record(call, reply.status, started, reply)
        self.env["ai.audit.entry"]._add(call, reply)
        if call.findings.approval:
            call.findings.approval._finish(reply)

    def _offered_tools(self, run: models.Model) -> list[Tool]:
        """The tools worth telling a model about: those that this run's user and assistant hold."""
        return [tool for tool in self.env["ai.toolbox"]._tools().values() if tool.offered and self._holds(run, tool)]

    def _holds(self, run: models.Model, tool: Tool) -> bool:
        try:
            self._check_rights(run, tool)
        except Refusal:
            return False
        return True
