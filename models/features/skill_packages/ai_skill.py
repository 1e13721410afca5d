"""Skills to and from packages."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any

from odoo import Command, api, fields, models
from odoo.exceptions import UserError

from ....lib.runners.sandbox.job import LANGUAGES
from ....lib.skillpack import archive, front_matter
from ....lib.skillpack.skill_md import folder_of, shortened, slug
from ....lib.skillpack.values import Package, text_of
from ...core.skills import content
from ...core.skills.ai_skill import CODE
from ...core.skills.limits import FIXED
from . import portable
from .limits import as_user_errors, limit, package_limits

# Content that has a place of its own in a package.
OWN_PLACES = ("description", "body", "bundle_id", "front_matter")
# Not content, but part of what an administrator has set up.
SETTINGS = ("category", "is_audited", "requires_approval", "policy")


class AiSkill(models.Model):
    _inherit = "ai.skill"

    bundle_id = fields.Many2one("ai.skill.bundle", "Set of Files", readonly=True, ondelete="restrict")
    file_ids = fields.One2many(related="bundle_id.file_ids")
    front_matter = fields.Text(readonly=True, help="What else its SKILL.md said. It is kept, and has no effect here.")
    is_imported = fields.Boolean("Imported", readonly=True)

    def _content_fields(self) -> list[str]:
        return [*super()._content_fields(), "bundle_id", "front_matter"]

    def _bound_by_limits(self) -> models.Model:
        """An imported body may be longer, since it is read in parts."""
        bound = super()._bound_by_limits()
        return bound.filtered(lambda skill: not skill.is_imported or skill.activation_mode == "always")

    @api.model
    def import_package(self, filename: str, base64_data: str | bytes) -> list[int]:
        """Add each skill of a SKILL.md or a zip, and give their ids."""
        self._check_is_administrator()
        return self._create_from(self._packages_in(filename, base64_data)).ids

    def export_package(self) -> str:
        """The working copies of these skills, as a zip in base64."""
        self._check_is_administrator()
        if not self:
            raise UserError(self.env._("Select the skills to export."))
        with as_user_errors(self.env):
            return base64.b64encode(archive.write(skill._as_package() for skill in self)).decode()

    # Importing

    @api.model
    def _packages_in(self, filename: str, base64_data: str | bytes) -> list[Package]:
        try:
            data = base64.b64decode(base64_data or b"")
        except (ValueError, TypeError) as error:
            raise UserError(self.env._("The file is not in base64.")) from error
        with as_user_errors(self.env):
            return archive.read(str(filename or ""), data, package_limits(self.env))

    @api.model
    def _create_from(self, packages: Sequence[Package], is_isolated: bool = False) -> models.Model:
        """All of them or none."""
        self._check_room_for(len(packages))
        with self.env.cr.savepoint():
            return self.browse([self._create_imported(self._plan_for(item, is_isolated)).id for item in packages])

    def _check_room_for(self, count: int) -> None:
        most = limit(self.env, "skill_count")
        if count + self._all_skills().search_count([("origin", "!=", "factory"), ("active", "=", True)]) > most:
            raise UserError(
                self.env._("There can be at most %s skills. Archive some, or raise the limit in Settings.", most)
            )

    def _create_imported(self, plan: dict[str, Any]) -> models.Model:
        values = {**plan["others"], **content.as_values(self, plan["content"]), "is_imported": True, "active": True}
        values["state"] = "published" if values["skill_type"] == "instructions" else "draft"
        return self.create({**values, "code": self._code_like(plan["code"])})

    def _code_like(self, wanted: str) -> str:
        is_taken = self._all_skills().search_count([("code", "=", wanted)])
        return self._free_code(wanted[: FIXED["code"] - 6]) if is_taken else wanted

    @api.model
    def _plan_for(self, package: Package, is_isolated: bool = False) -> dict[str, Any]:
        """What importing it would write, as JSON: its `content`, the `code` that it wants, and `others`."""
        is_isolated = is_isolated or package.settings.get("origin") == "third_party"
        settings, files = dict(package.settings), dict(package.files)
        name, code = str(settings.get("name") or package.name), str(settings.get("code") or _code_for(package.name))
        if not CODE.fullmatch(code) or _package_name(name, code) != package.name:
            # It was renamed after its export.
            name, code = package.name, _code_for(package.name)
        if is_isolated:
            settings = {}
        settings |= self._take_texts(settings.get("in_files"), files)
        whole = {"name": name, "description": package.description}
        texts = {key: _fitting(text, key) for key, text in whole.items()}
        cut_off = {key: text for key, text in whole.items() if text != texts[key]}
        own = {
            **{key: text or False for key, text in texts.items()},
            "body": package.body or False,
            "activation_mode": "on_demand",
            "front_matter": front_matter.as_yaml({**package.extra, **cut_off}) or False,
            "bundle_id": self.env["ai.skill.bundle"]._holding(files).id,
        }
        others = {**self._rules_from(package.settings), "origin": "third_party" if is_isolated else "custom"}
        return {"content": portable.as_content(self, settings) | own, "code": code[: FIXED["code"]], "others": others}

    def _take_texts(self, places: Any, files: dict[str, bytes]) -> dict[str, str]:
        texts = {}
        for name, path in places.items() if isinstance(places, dict) else ():
            text = text_of(files.pop(path)) if isinstance(path, str) and path in files else None
            if text is None:
                raise UserError(self.env._("The package's file %s is missing, or is not text.", str(path)[:100]))
            texts[name] = text
        return texts

    def _rules_from(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """A package can tighten a rule, and never lift one."""
        values = {name: settings.get(name, False) for name in SETTINGS}
        for name, value in values.items():
            portable.check(self, self._fields[name], value)
        codes = settings["tags"] if isinstance(settings.get("tags"), list) else []
        tags = self.env["ai.approval.tag"].search([("code", "in", list(map(str, codes)))])
        return {
            **values,
            "policy": values["policy"] != "allow" and values["policy"],
            "tag_ids": [Command.set(tags.ids)],
        }

    # Exporting

    def _as_package(self) -> Package:
        self.ensure_one()
        extra, files = front_matter.mapping_in(self.front_matter or ""), self.bundle_id._contents()
        texts = {key: self[key] or "" for key in ("name", "description")}
        for key, text in texts.items():
            whole = extra.pop(key, text)
            texts[key] = whole if _fitting(whole, key) == text else text
        name = _package_name(texts["name"], self.code)
        settings = {key: value for key, value in portable.of(self).items() if key not in OWN_PLACES}
        settings |= {key: self[key] for key in SETTINGS}
        settings |= {
            "name": texts["name"] != name and texts["name"],
            "code": self.code != _code_for(name) and self.code,
            "origin": self.origin == "third_party" and self.origin,
            "tags": self.tag_ids.mapped("code"),
            "in_files": self._put_texts(settings, files),
        }
        settings = {key: value for key, value in settings.items() if value or self._has_default(key)}
        return Package(name, texts["description"], self.body or "", files, extra, settings)

    def _has_default(self, name: str) -> bool:
        return name in self._content_fields() and bool(self._fields[name].default)

    def _put_texts(self, settings: dict[str, Any], files: dict[str, bytes]) -> dict[str, str]:
        """A script or a specification becomes a file, which other assistants can use too."""
        script = LANGUAGES[self.script_language or "python"][0]
        wanted = {"script": script, "openapi_spec": "openapi.yaml", "prompt_template": "prompt.md"}
        places = {}
        for name, path in wanted.items():
            if settings.get(name):
                while any(other.partition("/")[0] == path for other in files):
                    path = f"_{path}"
                places[name], files[path] = path, settings.pop(name).encode()
        return places


def _package_name(name: str, code: str) -> str:
    return name if slug(name) == name else folder_of(code)


def _code_for(name: str) -> str:
    code = folder_of(name).replace("-", "_")
    return (code if CODE.fullmatch(code) else f"skill_{code}")[: FIXED["code"]]


def _fitting(text: str, field_name: str) -> str:
    return shortened(text.replace("\0", ""), FIXED[field_name])
