"""Skills that addons ship: kept up to date until somebody edits them."""

from typing import Any

from odoo import Command, api, fields, models
from odoo.exceptions import AccessError, UserError

from . import content
from .factory_source import shipped_skills, tidy

# A client can write the context, but can't put this object in it.
_SYNCING = object()


class AiSkill(models.Model):
    _inherit = "ai.skill"

    origin = fields.Selection(
        [("factory", "Factory"), ("custom", "Custom"), ("third_party", "Third party")],
        required=True,
        default="custom",
        readonly=True,
        copy=False,
    )
    # Of the factory text that this skill began from, and of the one that its addon ships today.
    applied_digest = fields.Char(readonly=True, copy=False)
    shipped_digest = fields.Char(readonly=True, copy=False)
    factory_modified = fields.Boolean("Modified from Factory", compute="_compute_factory_status", store=True)
    factory_update_waiting = fields.Boolean("Newer Factory Version", compute="_compute_factory_status", store=True)
    badge = fields.Selection(
        [("factory", "Factory"), ("modified", "Modified"), ("custom", "Custom"), ("third_party", "Third party")],
        "Source",
        compute="_compute_factory_status",
        store=True,
    )

    @api.depends("origin", "content_digest", "applied_digest", "shipped_digest", "published_digest", "state")
    def _compute_factory_status(self) -> None:
        for skill in self:
            is_factory = skill.origin == "factory"
            modified = is_factory and not skill._digests_in_use() <= {skill.applied_digest, skill.shipped_digest}
            skill.factory_modified = modified
            skill.factory_update_waiting = is_factory and skill.shipped_digest not in (
                skill.applied_digest,
                skill.content_digest,
            )
            skill.badge = "modified" if modified else skill.origin

    def _digests_in_use(self) -> set[str]:
        """Of the working copy, and of the version that assistants use."""
        return {self.content_digest, (self.state == "published" and self.published_digest) or self.content_digest}

    @api.model_create_multi
    def create(self, vals_list: list[dict]) -> models.Model:
        skills = super().create(vals_list)
        for skill in skills.filtered(lambda skill: skill.origin == "factory"):
            if not self.env.su:
                raise UserError(self.env._("Only an addon can ship a factory skill."))
            skill._mark_as_shipped()
        return skills

    def write(self, vals: dict) -> bool:
        if not self.env.su:
            kept = {"origin", "content_digest", "applied_digest", "shipped_digest", "factory_modified"}
            for skill in self:
                names = vals.keys() & (kept | {"code"} if skill.origin == "factory" else kept)
                if any(vals[name] != skill[name] for name in names):
                    raise UserError(
                        self.env._("A skill keeps its origin, and a factory skill its code. Duplicate it instead.")
                    )
        return super().write(vals)

    @api.ondelete(at_uninstall=False)
    def _unlink_except_factory(self) -> None:
        if "factory" in self.mapped("origin"):
            raise UserError(self.env._("A factory skill can't be deleted. Archive it instead."))

    def action_sync_factory(self) -> dict[str, Any]:
        self._check_is_administrator()
        added, refreshed = self._sync_factory()
        message = self.env._(
            "%(added)s added, %(refreshed)s refreshed. Modified skills were left as they are.",
            added=len(added),
            refreshed=len(refreshed),
        )
        reload = {"type": "ir.actions.client", "tag": "soft_reload"}
        params = {"type": "success", "message": message, "next": reload}
        return {"type": "ir.actions.client", "tag": "display_notification", "params": params}

    def action_reset_to_factory(self) -> None:
        self._check_is_administrator()
        for skill in self:
            skill._as_factory()._apply_shipped(skill._shipped_values())

    def _check_is_administrator(self) -> None:
        if not self.has_access("write"):
            raise AccessError(self.env._("Only an AI Administrator can change skills."))

    # Loading

    def _load_records(self, data_list: list[dict], update: bool = False) -> models.Model:
        """An addon's XML adds a skill. What becomes of an existing one is for the sync to decide."""
        if not self.env.context.get("install_xmlid") or not self.env.su:
            return super()._load_records(data_list, update)
        return self._as_factory()._load_shipped(data_list, update)

    def _load_shipped(self, data_list: list[dict], update: bool) -> models.Model:
        for data in data_list:
            if self.env.ref(data["xml_id"], raise_if_not_found=False):
                data["values"] = {}
                continue
            values = {name: tidy(value) if isinstance(value, str) else value for name, value in data["values"].items()}
            data["values"] = {"state": "published", **values, "origin": "factory", "code": self._code_for(values)}
        return super()._load_records(data_list, update)  # pylint: disable=super-method-mismatch

    def _code_for(self, values: dict[str, Any]) -> str:
        """A custom skill that was first keeps its code, and the factory skill makes do with another."""
        holder = self._all_skills().search([("code", "=", values["code"])])
        if not holder or holder == self:
            return values["code"]
        return self.code or self._free_code(f"{values['code'][:52]}_factory")

    def _as_factory(self) -> models.Model:
        return self.sudo().with_context(active_test=False, ai_skills_syncing=_SYNCING)

    def _bound_by_limits(self) -> models.Model:
        # A limit must not break an upgrade. The prompt keeps to the limits all the same.
        return self.browse() if self.env.context.get("ai_skills_syncing") is _SYNCING else super()._bound_by_limits()

    # Syncing

    @api.model
    def _sync_factory(self) -> tuple[models.Model, models.Model]:
        """The skills that were added, and those that were refreshed."""
        skills = self._as_factory().browse()
        added = refreshed = skills
        shipped = shipped_skills(self.env)
        for xml_id, values in shipped.items():
            skill = skills.env.ref(xml_id, raise_if_not_found=False)
            if not skill:
                added |= skills._load_shipped([{"xml_id": xml_id, "values": values, "noupdate": True}], update=False)
                continue
            # Asked before the new digest is known: an edit must not pass for the old factory text, nor the reverse.
            modified, digest = skill.factory_modified, content.digest(skills._as_shipped(values))
            if not modified and skill._digests_in_use() != {digest}:
                skill._apply_shipped(values)
                refreshed |= skill
            applied = digest if skill._digests_in_use() == {digest} else skill.applied_digest
            current = {"applied_digest": applied, "shipped_digest": digest, "code": skill._code_for(values)}
            if any(skill[name] != value for name, value in current.items()):
                skill.write(current)
        factory = skills.search([("origin", "=", "factory")])
        for skill_id, xml_id in factory.get_external_id().items():
            if xml_id and xml_id not in shipped and not xml_id.startswith("__"):
                # Its addon ships it no more, so it is the administrators' to keep or delete.
                skills.browse(skill_id).origin = "custom"
        return added, refreshed

    def _shipped_values(self) -> dict[str, Any]:
        self.ensure_one()
        values = shipped_skills(self.env).get(self.sudo().get_external_id()[self.id])
        if not values:
            raise UserError(self.env._("“%s” is not a skill that an installed addon ships.", self.name))
        return values

    def _shipped_content(self, values: dict[str, Any]) -> dict[str, Any]:
        """Values for every content field, also for those that the XML leaves at their default."""
        shipped = content.defaults(self) | {name: values[name] for name in self._content_fields() if name in values}
        for name, commands in shipped.items():
            if self._fields[name].type == "one2many":
                shipped[name] = [command[2] for command in commands or [] if command[0] == Command.CREATE]
        return content.as_values(self, shipped)

    def _as_shipped(self, values: dict[str, Any]) -> models.Model:
        return self.new(self._shipped_content(values))

    def _apply_shipped(self, values: dict[str, Any]) -> None:
        self.write(self._shipped_content(values))
        self._mark_as_shipped()
        self.filtered(lambda skill: skill.state == "published")._publish()

    def _mark_as_shipped(self) -> None:
        self.write({"applied_digest": self.content_digest, "shipped_digest": self.content_digest})
