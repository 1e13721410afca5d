import logging
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from odoo import api, models
from odoo.exceptions import UserError
from odoo.tools import config

from ....lib.message import translated
from ....lib.outside import outside
from ....lib.runners.sandbox import container, produced
from ....lib.runners.sandbox.job import MEGABYTE, Engine, EngineUnavailable, Job, Limits, Outcome
from ...core.runs.calls import Call, current_call

_logger = logging.getLogger(__name__)

DEFAULT_IMAGE = "ai-skills-sandbox"
SHOWN_ERROR_CHARACTERS = 2_000
SHOWN_LEFT_OUT = 10

Sorted = tuple[list[produced.File], dict[str, produced.Reason]]
Performed = tuple[Outcome, Sorted | None]


class ScriptFailed(UserError):
    """The script ran, and failed or reached a limit. The message is for anyone, and `errors` for its author."""

    def __init__(self, message: str, errors: str) -> None:
        super().__init__(message)
        self.errors = errors


@dataclass(frozen=True)
class ScriptResult:
    # What it printed, without the last line break.
    output: str
    # The end of its standard error.
    errors: str
    # Of `ai.produced.file`.
    files: models.Model
    # Each file that was left out and each download that was refused, in words.
    notes: list[str]

    def as_reply(self) -> dict[str, Any]:
        files = [{"name": file.name, "attachment_id": file.attachment_id.id} for file in self.files]
        more = {"files": files, "notes": self.notes, "errors": self.errors}
        return {"output": self.output, **{name: value for name, value in more.items() if value}}


class AiSandbox(models.AbstractModel):
    """The one way in which a script runs. Its environment is the acting user's, within a call that passed the gate."""

    _name = "ai.sandbox"
    _description = "AI Sandbox"

    def _run(
        self,
        key: str,
        language: str,
        script: str,
        variables: Mapping[str, str] | None = None,
        files: Mapping[str, bytes] | None = None,
        hosts: Sequence[str] = (),
        *,
        script_path: str = "",
        arguments: Sequence[str] = (),
    ) -> ScriptResult:
        """Run a script, and put the files that it leaves in its working folder into the user's gallery.

        The key names this execution within the run, such as the call's key. The files lie read-only under /input,
        and so does the script, at `script_path` if that is given. A tool that passes hosts is composite, names them
        with `_ask_about` in its preview, and runs one such script a call. Raises `ScriptFailed` or another
        `UserError`, and may suspend.
        """
        call, engine, limits = current_call.get(), self._engine(), self._limits()
        job = self._job(language, script, variables, files, hosts, script_path=script_path, arguments=arguments)
        self._check_hosts_are_allowed(call, hosts)
        try:
            outcome, sorted_files = self._performed(call, key, partial(_perform, engine, job, limits), job)
        except EngineUnavailable as error:
            raise self._does_not_work(error) from error
        refusals = [translated(self.env._, refusal) for refusal in outcome.refused_downloads]
        errors = outcome.errors[-SHOWN_ERROR_CHARACTERS:].strip()
        if sorted_files is None:
            raise ScriptFailed(" ".join([self._why_failed(outcome, limits), *refusals]), errors)
        kept, left_out = sorted_files
        notes = [*self._left_out_in_words(left_out), *refusals]
        output = outcome.output.removesuffix("\n")
        return ScriptResult(output, errors, self.env["ai.produced.file"]._keep(call, key, kept), notes)

    def _job(
        self,
        language: str,
        script: str,
        variables: Mapping[str, str] | None = None,
        files: Mapping[str, bytes] | None = None,
        hosts: Sequence[str] = (),
        **options: Any,
    ) -> Job:
        private_hosts = self.env["ai.credential"]._private_hosts() if hosts else []
        try:
            return Job(language, script, variables or {}, files or {}, hosts, private_hosts, **options)
        except ValueError as error:
            raise UserError(self.env._("The script can't be run: %s.", translated(self.env._, error))) from error

    def _performed(self, call: Call, key: str, work: Callable[[], Performed], job: Job) -> Performed:
        """With a way out, a script may change something there."""
        place, steps = (self._name, call.run.id, key), self.env["ai.run.step"]
        if not job.hosts:
            return outside(place, work)
        performed: Performed = steps._write_once(call, place, work, [job.script, dict(job.variables), [*job.arguments]])
        # One that was stopped at a limit did not say how far it got.
        if performed[0].ending == "exit":
            steps._settle(call)
        return performed

    # Settings

    def _parameter(self, name: str) -> str:
        return self.env["ir.config_parameter"].sudo().get_param(name) or ""

    def _missing_service(self) -> str | None:
        if self._parameter("ai_skills.sandbox_address"):
            return None
        return self.env._(
            "Scripts run only in the sandbox, which is not connected. "
            "An administrator can connect a Docker engine in Settings > AI > Sandbox."
        )

    def _engine(self) -> Engine:
        if missing := self._missing_service():
            raise UserError(missing)
        # Not the system's temporary folder, which systemd can hide from the engine.
        folder = os.path.abspath(os.path.join(config["data_dir"], "ai_skills_sandbox"))
        image = self._parameter("ai_skills.sandbox_image") or DEFAULT_IMAGE
        return Engine(self._parameter("ai_skills.sandbox_address"), image, folder)

    def _limits(self) -> Limits:
        given = {name: self._parameter(f"ai_skills.sandbox_{name}") for name in ("seconds", "megabytes")}
        return Limits(**{name: int(value) for name, value in given.items() if value.isdecimal() and int(value)})

    # Words

    def _does_not_work(self, error: EngineUnavailable) -> UserError:
        return UserError(self.env._("The sandbox does not work: %s.", translated(self.env._, error)))

    def _why_failed(self, outcome: Outcome, limits: Limits) -> str:
        match outcome.ending:
            case "time":
                return self.env._("The script was stopped at its time limit of %s seconds.", limits.seconds)
            case "memory":
                return self.env._("The script was killed, most likely at its memory limit of %s MB.", limits.megabytes)
            case "output":
                return self.env._(
                    "The script printed more than %s bytes. Let it write a file instead.", limits.output_bytes
                )
        if outcome.status:
            last_line = outcome.errors.strip().rpartition("\n")[2].strip(" |")[:300]
            return self.env._(
                "The script failed with status %(status)s. %(why)s", status=outcome.status, why=last_line
            ).strip()
        return self.env._(
            "The script's working folder may hold %(count)s entries and %(size)s MB.",
            count=produced.MAX_ENTRIES,
            size=limits.file_bytes // MEGABYTE,
        )

    def _left_out_in_words(self, left_out: dict[str, produced.Reason]) -> list[str]:
        reasons = {
            "type": self.env._("only these types are: %s", " ".join(produced.TYPES)),
            "content": self.env._("its content is not what its name says, is empty, or holds macros"),
            "formula": self.env._("a spreadsheet would take one of its cells for a formula"),
            "size": self.env._("a file of its type can have at most %s MB", produced.MAX_PARSED_BYTES // MEGABYTE),
            "count": self.env._("a script gives at most %s files", produced.MAX_FILES),
        }
        notes = [
            self.env._("%(name)s was not kept: %(why)s.", name=name, why=reasons[why]) for name, why in left_out.items()
        ]
        if (more := len(notes) - SHOWN_LEFT_OUT) > 0:
            notes[SHOWN_LEFT_OUT:] = [self.env._("%s more files were not kept.", more)]
        return notes

    @api.model
    def _remove_orphans(self) -> None:
        """The cron's entry."""
        if self._missing_service():
            return
        try:
            if count := container.remove_orphans(self._engine()):
                _logger.info("Removed %s orphaned sandbox containers", count)
        except EngineUnavailable as error:
            _logger.warning("Orphaned sandbox containers could not be removed: %s", error)


def _perform(engine: Engine, job: Job, limits: Limits) -> Performed:
    """Without files if the script failed, or left more than can be taken."""
    outcome = container.run(engine, job, limits)
    if outcome.ending != "exit" or outcome.status or outcome.archive is None:
        return outcome, None
    try:
        return outcome, produced.sort_out(outcome.archive)
    except ValueError:
        return outcome, None
