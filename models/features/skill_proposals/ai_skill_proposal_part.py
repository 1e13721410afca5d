import base64
from typing import Any

from odoo import api, fields, models

from ....lib.skillpack.values import text_of
from ...core.skills import content
from ...core.skills.difference import as_text, changed_lines
from .draft import Draft, content_of

# Comparing takes time that grows with the square of the length.
MAX_COMPARED_LINES = 3_000


class AiSkillProposalPart(models.Model):
    """A file or a field of a proposed skill, as its card shows it."""

    _name = "ai.skill.proposal.part"
    _description = "Part of an AI Skill Proposal"
    _order = "id"
    _log_access = False

    proposal_id = fields.Many2one("ai.skill.proposal", required=True, index=True, ondelete="cascade")
    name = fields.Char(required=True)
    is_file = fields.Boolean()
    change = fields.Selection(
        [("added", "Added"), ("replaced", "Replaced"), ("removed", "Removed"), ("kept", "Unchanged")], required=True
    )
    size = fields.Integer("Bytes")
    data = fields.Binary(attachment=False, help="What is installed, or else what is removed.")
    text = fields.Text(compute="_compute_text")
    # Built from escaped text only.
    difference = fields.Html(sanitize=False, prefetch=False)

    def _compute_text(self) -> None:
        for part in self:
            part.text = text_of(base64.b64decode(part.with_context(bin_size=False).data or b""))

    @api.model
    def _create_for(self, proposal: models.Model, draft: Draft) -> None:
        skill = draft.skill
        before, after = _texts(skill, content_of(skill) if skill else {}), _texts(skill, draft.content)
        for name in ("name", "description"):
            # The card has them on top.
            if before.get(name) in (None, after[name]):
                before.pop(name, None)
                del after[name]
        rows = [
            {"name": skill._fields[name]._description_string(self.env), **_compared(before.get(name), after.get(name))}
            for name in skill._content_fields()
            if name in before or name in after
        ]
        before, after = skill.bundle_id._contents(), draft.files
        for path in sorted(before | after):
            rows.append({"name": path, "is_file": True, **_compared(before.get(path), after.get(path))})
        self.create([{**row, "proposal_id": proposal.id} for row in rows])


def _texts(skill: models.Model, values: content.Content) -> dict[str, bytes]:
    """Of the fields that are not at their default."""
    defaults = content.defaults(skill)
    return {
        name: as_text(skill, name, value).encode()
        for name, value in values.items()
        if (value or False) != (defaults[name] or False)
    }


def _compared(before: bytes | None, after: bytes | None) -> dict[str, Any]:
    change = "added" if before is None else "removed" if after is None else "kept" if before == after else "replaced"
    data = (before if after is None else after) or b""
    values = {"change": change, "size": len(data), "data": base64.b64encode(data)}
    if change == "replaced":
        old, new = ((text_of(side or b"") or "").splitlines() for side in (before, after))
        values["difference"] = max(len(old), len(new)) <= MAX_COMPARED_LINES and changed_lines(old, new)
    return values
