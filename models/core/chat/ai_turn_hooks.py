"""The methods that a feature extends to take part in a chat. Each does nothing much by itself."""

from dataclasses import dataclass
from typing import Any

from odoo import api, models

from ....lib import markdown
from ....lib.masking import without
from ..runs.calls import Reply


@dataclass(frozen=True)
class FileClaim:
    """A skill that can take a dropped file, and the text of the button that starts it."""

    skill: str
    label: str


class AiTurn(models.Model):
    _inherit = "ai.turn"

    # Claiming dropped files

    @api.model
    def _claim_file(self, file: models.Model) -> FileClaim | None:
        """The skill to offer for this attachment."""
        return None

    def _call_for_files(self, skill: models.Model, files: models.Model) -> dict[str, Any] | None:
        """The `{"tool", "arguments"}` that starts a skill on the files it claimed. None if they are not meant."""
        return None

    def _asks_for_files(self, skill: models.Model) -> bool:
        """Whether the message asks for a skill that claimed files, though it has none of that skill's keywords."""
        return False

    # Carrying a call on

    def _continue_call(self, key: str, tool: str, reply: Reply) -> Reply | None:
        """The reply to give for a call that succeeded.

        Return None after one more step of work: that step is committed, and this is called again with the same reply.
        """
        return reply

    # Showing a card

    def _cards(self) -> list[dict[str, Any]]:
        """The cards under the answer.

        `type` names a component in the registry `ai_skills.chat_cards`. A card stands in for the step with its `key`.
        With `replaces`, `{"model", "id", "by_id"}`, an open form of that record moves on to the other.
        """
        return []

    def _searchable_texts(self) -> list[str | bool]:
        """What History finds the turn by. Extend the dependencies of `_compute_search_text` too."""
        return [self.text, self.answer, *self.file_ids.mapped("name")]

    # Answering without a model

    def _call_without_model(self) -> dict[str, Any] | None:
        """The `{"tool", "arguments"}` that does what the message asks, when no model is connected."""
        return None

    def _direct_answer(self, result: Any) -> str:
        """The Markdown that tells a person the result of `direct_call`. Of a playbook, its reason and tables."""
        output = result.get("output")
        outcomes = self.env["ai.work.item"]._fields["outcome"].get_values(self.env)
        if isinstance(output, dict) and output.get("outcome") in outcomes and "reason" in output:
            details = without(output, ("outcome", "reason", "id", "field"))
            return f"{markdown.escaped(str(output['reason']))}\n\n{markdown.described(details or '')}".strip()
        return "" if output is None else markdown.described(output)

    def _missing_inputs_message(self, skill: models.Model) -> str:
        """What to say when a skill was asked for without its inputs, and no model can ask for them."""
        needed = [item.description or item.name for item in skill._live().input_ids if item.required]
        return self.run_id._acting_env()._(
            "“%(skill)s” needs: %(inputs)s. Open the record that it is for, or connect a model, and ask again.",
            skill=skill._shown(skill.name),
            inputs="; ".join(needed),
        )
