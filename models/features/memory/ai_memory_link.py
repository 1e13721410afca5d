from typing import Any

from odoo import api, fields, models
from odoo.exceptions import AccessError, ValidationError
from odoo.tools.sql import create_index

MAX_RELATION_CHARACTERS = 60


class AiMemoryLink(models.Model):
    """Seen by whoever can read both ends. Making or removing one takes the right to change either."""

    _name = "ai.memory.link"
    _description = "AI Memory Link"
    _rec_name = "relation"

    source_id = fields.Many2one("ai.memory", "From", required=True, ondelete="cascade")
    target_id = fields.Many2one("ai.memory", "To", required=True, ondelete="cascade")
    relation = fields.Char(required=True, default="related")
    is_proposed = fields.Boolean("To Confirm", readonly=True)
    audience = fields.Integer(
        index=True,
        groups=fields.NO_ACCESS,
        help="The user whose searches follow it: 0 for everyone, and -1 for nobody yet.",
    )

    def init(self) -> None:
        for end in ("source_id", "target_id"):
            create_index(self.env.cr, f"ai_memory_link_{end}_index", self._table, [end, "audience"])

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> models.Model:
        """A link that exists already is given again."""
        self.browse().check_access("create")
        store, ids = self.with_env(self.env(context={}, su=True)), []
        for values in vals_list:
            row = self._checked(values)
            link = store.search([(name, "=", value) for name, value in row.items()], limit=1)
            is_proposed = bool(values.get("is_proposed")) and (not link or link.is_proposed)
            link = link or super(AiMemoryLink, store).create({**row, "audience": -1, "is_proposed": True})
            if not is_proposed:
                link._put_in_use()
            ids.append(link.id)
        return self.browse(ids)

    def unlink(self) -> bool:
        for link in self:
            self._check_may_link(link.source_id | link.target_id)
        return super().unlink()

    def action_confirm(self) -> None:
        for link in self:
            self._check_may_link(link.source_id | link.target_id)
            link.sudo()._put_in_use()

    def action_remove(self) -> None:
        self.unlink()

    def _put_in_use(self) -> None:
        self.write({"is_proposed": False, "audience": (self.source_id.user_id or self.target_id.user_id).id or 0})

    def _checked(self, values: dict[str, Any]) -> dict[str, Any]:
        memories = self.env["ai.memory"]
        source, target = (
            memories._with_id(values.get(end) or self.env.context.get(f"default_{end}") or 0)
            for end in ("source_id", "target_id")
        )
        relation = " ".join(str(values.get("relation") or "related").split())
        if source == target:
            raise ValidationError(self.env._("A link joins two different memories."))
        if not 0 < len(relation) <= MAX_RELATION_CHARACTERS:
            raise ValidationError(self.env._("A relation has 1 to %s characters.", MAX_RELATION_CHARACTERS))
        memories._check_text(relation, "")
        self._check_may_link(source | target)
        return {"source_id": source.id, "target_id": target.id, "relation": relation.lower()}

    def _check_may_link(self, ends: models.Model) -> None:
        ends.check_access("read")
        if not ends._filtered_access("write"):
            raise AccessError(self.env._("Only an AI Administrator can change a link between two shared memories."))

    def _carry_over(self, old: models.Model, new: models.Model) -> None:
        links = self.search(["|", ("source_id", "=", old.id), ("target_id", "=", old.id)])
        for link in links.filtered(lambda link: new not in link.source_id | link.target_id):
            moved = "source_id" if link.source_id == old else "target_id"
            self.create(link.copy_data({moved: new.id}))
