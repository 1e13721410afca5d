from collections.abc import Iterable

from odoo import models

from .... import compat

ALL_MODES = ("read", "write", "create", "unlink")


class ResUsers(models.Model):
    _inherit = "res.users"

    def _ai_skills_holds_rights_of(self, user: models.Model, modes: Iterable[str] = ALL_MODES) -> bool:
        person, user = self.sudo(), user.sudo()
        if not user or person._is_superuser():
            return True
        # Record rules can't be compared, so their groups are.
        groups = user.env["res.groups"].browse(set(compat.group_ids_of(user)) - set(compat.group_ids_of(person)))
        if user.company_ids - person.company_ids or (groups.rule_groups and not user._ai_skills_rules_only_narrow()):
            return False
        allowed = compat.models_allowed_to
        lacking = (name for mode in modes for name in allowed(user, mode) - allowed(person, mode))
        # A dialog keeps no data.
        return all(name not in self.env or self.env[name]._transient for name in lacking)

    def _ai_skills_reads_as_much_as(self, user: models.Model) -> bool:
        """A system administrator could take any right."""
        return self._is_system() or self._ai_skills_holds_rights_of(user, ["read"])

    def _ai_skills_rules_only_narrow(self) -> bool:
        return False
