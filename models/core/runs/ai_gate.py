"""The one path of every tool call, whether it comes from a chat, a button, a schedule, a plan, a sub-agent or a client.

`_call` validates the arguments, goes through the checks in their order, runs the tool in a savepoint, and records
the step. Nothing inherits the gate: features add to it through the hooks of `ai.guard`.
"""

import json
import logging
import traceback
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

from psycopg2 import DataError, IntegrityError

from odoo import models
from odoo.exceptions import AccessError, MissingError, UserError

from ....lib.hooks import hooked
from ....lib.masking import masked, secrets_in
from ....lib.outside import Suspended
from ....lib.toolspec import Tool, fault_in, without_nulls
from .batches import Batch, Deferred, Postponed, current_batch
from .calls import RETRYABLE_ERRORS, ApprovalRequired, Call, MissingCredential, Refusal, Reply, current_call

_logger = logging.getLogger(__name__)

# May this run use the tool at all? Rights can be lost at any time, so each call checks them anew.
TOOL_CHECKS = ("_check_agent", "_check_user", "_check_tool_capability", "_check_tool_guards")
# May it make this call, and without asking?
CALL_CHECKS = ("_check_call_guards", "_check_earlier_request", "_check_skill_capability", "_check_rules")


class AiGate(models.AbstractModel):
    """Checks, runs and records tool calls, as the run's acting user and company: see `ai.run._gate`."""

    _name = "ai.gate"
    _description = "AI Gate"

    def _call(
        self,
        run: models.Model,
        key: str,
        name: Any,
        arguments: Any,
        skill: models.Model | None = None,
        is_new: bool = False,
    ) -> Reply:
        """Validate, check, run and record one call. A key that already has a reply gets that reply again.

        Raises `ApprovalRequired` when it waits for a person, and `Suspended` when it waits for slow work.
        """
        steps, batch = self.env["ai.run.step"], current_batch.get() or Batch()
        if earlier := batch.replies.get((run.id, key)):
            return earlier
        started = batch.starts.setdefault((run.id, key), datetime.now())
        parent = current_call.get(None)
        parent = parent if parent and parent.run == run else None
        # Whenever a step is committed, so is the call that it belongs to. So the steps of a new call are new too.
        earlier = None if is_new or (parent and parent.is_first_pass) else steps._earlier_reply(run, key)
        if earlier and earlier.status != "waiting" and not self._must_be_read_again(name):
            return earlier
        try:
            tool, arguments = self._validated(name, without_nulls(arguments))
        except UserError as error:
            known = name if isinstance(name, str) and name in self.env["ai.toolbox"]._tools() else None
            steps._store(run, key, "error", started, {"tool": known, "message": error.args[0]})
            return Reply("error", message=error.args[0])
        call = Call(run, key, tool, arguments, skill or self.env["ai.skill"], parent, is_first_pass=not earlier)
        if earlier and run.was_held:
            call.findings.approval = self.env["ai.approval"]._of(call)
        try:
            with self.env["ai.usage"]._kept_despite_rollback(run):
                reply = self._attempt(call)
            if isinstance(reply.result, Deferred):
                batch.deferred.append((call, reply.result.item))
                raise Postponed
        except (ApprovalRequired, Suspended) as pause:
            steps._record(call, "waiting" if isinstance(pause, ApprovalRequired) else "running", started)
            raise
        if reply.message:
            reply = replace(reply, message=masked(str(reply.message), secrets_in(call.arguments)))
        self._record(call, reply, started)
        batch.replies[run.id, key] = reply
        return reply

    def _must_be_read_again(self, name: Any) -> bool:
        """Whether its record lacks a part of the result, and asking again does no harm."""
        tool = self.env["ai.toolbox"]._tools().get(str(name))
        return bool(tool and tool.unrecorded and not tool.has_side_effects and not tool.composite)

    def _validated(self, name: Any, arguments: Any) -> tuple[Tool, dict[str, Any]]:
        tool = self.env["ai.toolbox"]._tool_named(ascii(name)[:80].strip("'"))
        if fault := fault_in(arguments, tool.validator):
            raise UserError(
                self.env._("The arguments of %(tool)s are not valid: %(fault)s.", tool=tool.name, fault=fault)
            )
        return tool, arguments

    def _attempt(self, call: Call) -> Reply:
        """Check and run the call, and turn whatever goes wrong into a reply."""
        token = current_call.set(call)
        try:
            self._check_rights(call.run, call.tool)
            for check in CALL_CHECKS:
                getattr(self, check)(call)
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

    # The checks of the tool

    def _check_rights(self, run: models.Model, tool: Tool, checks: Sequence[str] = TOOL_CHECKS) -> None:
        for check in checks:
            getattr(self, check)(run, tool)

    def _check_agent(self, run: models.Model, tool: Tool) -> None:
        """Refuse if the agent may no longer work. A worker checks that too, but an approval needs no worker."""
        if problem := run._agent_fault():
            raise Refusal(problem)

    def _check_user(self, run: models.Model, tool: Tool) -> None:
        user = self.env.user
        if user._is_superuser():
            return
        # Fetching all of the user's fields would take a tenth of a quick tool's time.
        if not user.with_context(prefetch_fields=False).active or not user.has_group("ai_skills.group_ai_user"):
            raise Refusal(self.env._("%s is no longer an active AI user.", user.name))
        if not set(self.env.context["allowed_company_ids"]) <= set(user._get_company_ids()):
            raise Refusal(self.env._("%s has no access to the company that this run works in.", user.name))

    def _check_tool_capability(self, run: models.Model, tool: Tool) -> None:
        self._check_capability(run, tool.capability)

    def _check_tool_guards(self, run: models.Model, tool: Tool) -> None:
        for check in hooked(self.env["ai.guard"], "check_tool"):
            check(run, tool)

    def _check_capability(self, run: models.Model, code: str) -> None:
        """The user must hold it, and so must the assistant. A sub-agent is also bound by its callers' assistants."""
        user, capability = self.env.user, self.env["ai.capability"]._named(code)
        if not capability._is_held_by(user):
            raise Refusal(self.env._("%(user)s does not hold the capability “%(code)s”.", user=user.name, code=code))
        for assistant in (run + run._callers()).assistant_id:
            if not assistant._is_open_to(user):
                raise Refusal(
                    self.env._("%(user)s may not use %(assistant)s.", user=user.name, assistant=assistant.name)
                )
            if capability not in assistant.capability_ids:
                raise Refusal(
                    self.env._("%(assistant)s lacks the capability “%(code)s”.", assistant=assistant.name, code=code)
                )

    # The checks of the call

    def _check_call_guards(self, call: Call) -> None:
        for check in hooked(self.env["ai.guard"], "check_call"):
            check(call)

    def _check_earlier_request(self, call: Call) -> None:
        """A call that has asked goes on only once it is approved, and only with the same arguments."""
        if call.findings.approval:
            call.findings.approval._check_is_approved(call)

    def _check_skill_capability(self, call: Call) -> None:
        """A skill that executes also needs the capability of its type."""
        skill = self.env["ai.rules"]._book(call).executed_by(call.tool.name, call.arguments)
        call.findings.skill = skill
        if skill and skill.capability:
            self._check_capability(call.run, skill.capability)

    def _check_rules(self, call: Call) -> None:
        """Allow, ask or deny. The rules are applied to an approved call too, since they may have changed."""
        ruling = self.env["ai.rules"]._ruling(call)
        if call.findings.approval:
            call.findings.approval._consume_approval(call, ruling)
        elif ruling.verdict.asks:
            self.env["ai.approval"]._request(call, ruling)

    # Running and recording

    def _execute(self, call: Call) -> Any:
        with self._guarded([call]):
            result = getattr(self.env["ai.toolbox"], call.tool.function.__name__)(**call.arguments)
            return result if isinstance(result, Deferred) else _plain(result)

    @contextmanager
    def _guarded(self, calls: Sequence[Call]) -> Iterator[None]:
        """Around the work of these calls of one tool."""
        with ExitStack() as stack:
            if not calls[0].tool.composite:
                stack.enter_context(self.env.cr.savepoint())
                stack.enter_context(self.env["ai.closure"]._guard())
            for around in hooked(self.env["ai.guard"], "around_tool"):
                for call in calls:
                    stack.enter_context(around(call))
            yield

    def _write_deferred(self, batch: Batch) -> None:
        """Make the writes that the batch's calls have deferred, and record those calls."""
        deferred, batch.deferred = batch.deferred, []
        for name in dict.fromkeys(call.tool.name for call, _item in deferred):
            for call, result in self._written([entry for entry in deferred if entry[0].tool.name == name]):
                reply = batch.replies[call.run.id, call.key] = Reply("ok", result)
                self._record(call, reply, batch.starts[call.run.id, call.key])

    def _written(self, deferred: list[tuple[Call, Any]]) -> list[tuple[Call, Any]]:
        """Each call with its result. One that fails is left out, and meets its fault when it is made again alone."""
        calls, items = zip(*deferred, strict=True)
        token = current_call.set(calls[0])
        try:
            with self._guarded(calls):
                results = getattr(self.env["ai.toolbox"], f"_{calls[0].tool.name}_batch")(items)
                return list(zip(calls, _plain(results), strict=True))
        except RETRYABLE_ERRORS:
            raise
        except Exception:
            _logger.debug("%s calls of %s failed together", len(calls), calls[0].tool.name, exc_info=True)
        finally:
            current_call.reset(token)
        half = len(deferred) // 2
        return [*self._written(deferred[:half]), *self._written(deferred[half:])] if half else []

    def _record(self, call: Call, reply: Reply, started: datetime) -> None:
        if call.tool.name == "use_skill" and reply.status == "ok" and not call.findings.skill:
            # A skill whose instructions were only loaded is on record with its version too.
            entry = self.env["ai.skill"]._catalogue().by_code.get(call.arguments["code"])
            call = replace(call, skill=call.skill.browse(entry and entry.id))
        self.env["ai.run.step"]._record(call, reply.status, started, reply)
        self.env["ai.audit.entry"]._add(call, reply)
        if call.findings.approval:
            call.findings.approval._finish(reply)

    # What a model is told

    def _offered_tools(self, run: models.Model) -> list[Tool]:
        """The tools worth telling a model about: those that this run may use."""
        tools = self.env["ai.toolbox"]._tools()
        added = [tools[name] for offer in hooked(self.env["ai.guard"], "offer_tools") for name in offer(run)]
        offered = [*(tool for tool in tools.values() if tool.offered), *added]
        # Only the guards tell one tool of a capability from another.
        *shared, guards = TOOL_CHECKS
        samples = {tool.capability: tool for tool in offered}
        held = {capability for capability, tool in samples.items() if self._holds(run, tool, shared)}
        return [tool for tool in offered if tool.capability in held and self._holds(run, tool, [guards])]

    def _holds(self, run: models.Model, tool: Tool, checks: Sequence[str] = TOOL_CHECKS) -> bool:
        try:
            self._check_rights(run, tool, checks)
        except Refusal:
            return False
        return True


def _plain(result: Any) -> Any:
    """As JSON, so that a result is the same whether it is fresh or replayed."""
    return json.loads(json.dumps(result, default=str))
