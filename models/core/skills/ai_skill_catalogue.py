"""Which skills an assistant is told of, and how it finds the rest."""

from typing import Any

from odoo import api, models
from odoo.exceptions import UserError

from ....lib.catalogue import Catalogue, Entry
from ..runs.ai_rule_source import cached_by_stamp
from ..runs.ai_toolbox import nearest
from ..runs.calls import current_call
from .limits import limit

USABLE = [("active", "=", True), ("state", "=", "published")]


class AiSkill(models.Model):
    _inherit = "ai.skill"

    @api.model
    def _usable_with_code(self, code: str, assistant: models.Model | None = None) -> models.Model:
        call = current_call.get(None)
        if call and call.run.is_trial and call.run.skill_id.code == code:
            return self.browse(call.run.skill_id.id)
        catalogue = self._catalogue(assistant)
        if code not in catalogue.by_code:
            raise UserError(
                self.env._(
                    "There is no skill with the code “%(code)s”. Nearest: %(nearest)s.",
                    code=code[:100],
                    nearest=nearest(code, catalogue.by_code),
                )
            )
        return self.browse(catalogue.by_code[code].id)

    @api.model
    def _in_prompt(self, assistant: models.Model | None = None) -> tuple[models.Model, models.Model]:
        """The always-on skills and the catalogue, within today's limits even if those were lowered."""
        limits = (limit(self.env, name) for name in ("always_on_count", "always_on_length", "catalogue_size"))
        always_on, listed = self._catalogue(assistant).for_prompt(*limits)
        return self.browse(always_on), self.browse(listed)

    @api.model
    def _matching(self, query: str, assistant: models.Model | None = None) -> models.Model:
        return self.browse(self._catalogue(assistant).search(query, limit(self.env, "catalogue_size")))

    @api.model
    def _triggered_by(self, message: str, assistant: models.Model | None = None) -> models.Model:
        return self.browse(self._catalogue(assistant).triggered_by(message))

    def _catalogue_entries(self) -> list[dict[str, Any]]:
        entries = self._catalogue_at(self._stamp(), None).by_id
        return [entries[skill_id].as_listed() for skill_id in self.ids]

    def _catalogue(self, assistant: models.Model | None = None) -> Catalogue:
        """Inside a tool, the assistant is that of its run."""
        call = current_call.get(None)
        assistant = (assistant or (call.run.assistant_id if call else self.env["ai.assistant"])).sudo()
        listed = frozenset(assistant.skill_line_ids.skill_id.ids) if assistant.skill_choice == "listed" else None
        return self._catalogue_at(self._stamp(), listed)

    def _stamp(self) -> str:
        return self.env["ai.capability"]._named("ask").rules_stamp

    @cached_by_stamp
    def _catalogue_at(self, stamp: str, listed: frozenset[int] | None) -> Catalogue:
        if listed is not None:
            return Catalogue([entry for entry in self._catalogue_at(stamp, None).entries if entry.id in listed])
        skills = self._all_skills().search(USABLE)
        return Catalogue([skill._published()._entry() for skill in skills if skill._has_its_app()])

    def _has_its_app(self) -> bool:
        """A feature's skill may need an app that is not installed."""
        return True

    def _entry(self) -> Entry:
        return Entry(
            id=self._origin.id,
            code=self.code,
            name=self.name,
            description=self.description or "",
            keywords=self.trigger_keywords or "",
            always_on_length=len(self.body or "") if self.activation_mode == "always" else None,
            inputs=tuple((item.name, item.type, item.description or "", item.required) for item in self.input_ids),
            models=tuple(item.model for item in self.input_ids if item.type == "record" and item.required),
        )
