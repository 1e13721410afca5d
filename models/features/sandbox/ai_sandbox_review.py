"""Code that a model wrote, and hosts that no administrator has listed, always wait for a person."""

import hashlib
import unicodedata
from collections.abc import Sequence

from odoo import models
from odoo.exceptions import UserError

from ....lib import addresses
from ...core.runs.calls import Call, Refusal, current_call
from ...runs.preview import Change, Preview

NEW_CODE, NEW_HOSTS = "runs_new_code", "reaches_new_hosts"
# Nobody reads more before they approve.
MAX_NEW_CODE_CHARACTERS = 20_000
# Control and formatting characters, and line breaks that not every reader takes for one.
_INVISIBLE = ("Cc", "Cf", "Cs", "Zl", "Zp")


class AiSandbox(models.AbstractModel):
    _inherit = "ai.sandbox"

    def _ask_about(self, preview: Preview, new_code: str = "", hosts: Sequence[str] = ()) -> None:
        """From a tool's preview: add a script that a model wrote and the hosts that it may reach."""
        call = current_call.get()
        if new_code:
            self._check_is_readable(new_code)
            preview.tags.append(NEW_CODE)
            preview.fingerprint += hashlib.sha256(new_code.encode()).hexdigest()
        if hosts:
            preview.changes.append(Change(self.env._("May connect to"), "", ", ".join(hosts)))
        if self._unlisted(hosts):
            preview.tags.append(NEW_HOSTS)
        if new_code or hosts:
            self.env["ai.sandbox.job"]._of(call.run, call.key).write({"new_code": new_code, "hosts": list(hosts)})

    def _check_is_readable(self, code: str) -> None:
        if len(code) > MAX_NEW_CODE_CHARACTERS:
            raise UserError(self.env._("A model's script can have at most %s characters.", MAX_NEW_CODE_CHARACTERS))
        if any(unicodedata.category(character) in _INVISIBLE for character in set(code) - set("\n\t")):
            raise UserError(self.env._("The model's script holds invisible characters, so nobody could review it."))

    def _unlisted(self, hosts: Sequence[str]) -> set[str]:
        return set(hosts) - set(addresses.listed_hosts(self._parameter("ai_skills.sandbox_hosts")))

    def _check_hosts_are_allowed(self, call: Call, hosts: Sequence[str]) -> None:
        unlisted = self._unlisted(hosts)
        if unlisted and call.findings.approval:
            unlisted -= set(self.env["ai.sandbox.job"]._found(call.run, call.key).hosts or ())
        if unlisted:
            raise Refusal(self.env._("Nobody has allowed the script to connect to %s.", ", ".join(sorted(unlisted))))
