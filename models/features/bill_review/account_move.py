"""Where other features add a panel to the review screen.

A panel is a component in the browser's registry `ai_skills_review_panels`. It gets its `data`, and `answer(change)`,
where `change` gives the panel's new answers from its present ones.
"""

from typing import Any

from odoo import models


class AccountMove(models.Model):
    _inherit = "account.move"

    def _ai_skills_review_panels(self) -> dict[str, Any]:
        """Extend this to give a filled draft's panels their data, by name. It may hold no id that a preview makes."""
        return {}

    def _ai_skills_answer_panels(self, answers: dict[str, Any]) -> None:
        """Extend this to check and carry out the answers given in a panel, which stand under its name."""
