from dataclasses import asdict, replace
from typing import Any

from markupsafe import Markup

from odoo import api, fields, models

from ...lib.skillpack import directory
from ...lib.skillpack.sources import Review
from ...lib.skillpack.values import INVISIBLE, SKILL_FILE, Package, text_of
from ...models.core.skills import content
from ...models.core.skills.difference import difference
from ...models.core.skills.limits import limit
from ...models.features.skill_packages import importing
from ...models.features.skill_packages.ai_skill import RISKS
from ...models.features.skill_packages.difference import files_difference
from ...models.features.skill_packages.portable import OWN_FIELDS

SHOWN = ("name", *OWN_FIELDS)
MAX_NAMED_PATHS = 10


class AiSkillOffer(models.TransientModel):
    """A package as it is shown before it becomes a skill. Only code writes it, so it can't change in between."""

    _name = "ai.skill.offer"
    _description = "Preview of an AI Skill"

    import_id = fields.Many2one("ai.skill.import", ondelete="cascade")
    plan = fields.Json(prefetch=False)
    name = fields.Char()
    code = fields.Char()
    description = fields.Text("When to Use")
    body = fields.Text("Instructions")
    front_matter = fields.Text()
    bundle_id = fields.Many2one("ai.skill.bundle", ondelete="cascade")
    file_ids = fields.One2many(related="bundle_id.file_ids")
    file_count = fields.Integer("Number of Files")
    notes = fields.Text()
    # Built from escaped text only.
    settings = fields.Html(compute="_compute_settings", sanitize=False)

    # Of a download
    address = fields.Char("Origin")
    revision = fields.Char(help="The commit, or the SHA-256 of the download.")
    risk = fields.Selection(RISKS, "Audited Risk")
    audits = fields.Json("Audit Results")
    audit_text = fields.Text("Audits", compute="_compute_audit_text")
    installed_id = fields.Many2one("ai.skill", "Updates", ondelete="cascade")
    changes = fields.Html(sanitize=False)

    def _compute_settings(self) -> None:
        for offer in self:
            rest = {name: value for name, value in offer.plan["content"].items() if name not in SHOWN}
            skills = self.env["ai.skill"]
            offer.settings = bool(content.essentials(skills, rest)) and difference(skills, {}, rest)

    def _compute_audit_text(self) -> None:
        risks = dict(self._fields["risk"]._description_selection(self.env))
        for offer in self:
            lines = []
            for audit in offer.audits or []:
                alerts = audit["alerts"] and self.env._("alerts: %s", audit["alerts"])
                lines.append(
                    f"{audit['provider']}: {', '.join(filter(None, [risks[audit['risk']], alerts, audit['date']]))}"
                )
            offer.audit_text = "\n".join(lines)

    @api.model
    def _values_for(self, package: Package, is_isolated: bool = False) -> dict[str, Any]:
        skills = self.env["ai.skill"]
        plan = importing.plan_for(skills, package, is_isolated)
        code, own = importing.code_like(skills, plan["code"]), plan["content"]
        was_always_on = package.settings.get("activation_mode") == "always"
        stays_isolated = not is_isolated and plan["others"]["origin"] == "third_party"
        is_long = len(package.body) > limit(self.env, "body_length")
        applies = {
            self.env._("The code %s is taken, and that skill stays as it is.", plan["code"]): code != plan["code"],
            self.env._("It executes, so it starts as a draft. Read it before you publish it."): own.get("skill_type"),
            self.env._("It was always on, and will be on demand."): was_always_on,
            self.env._("It is third-party, and stays so."): stays_isolated,
            self.env._("Its long instructions will be read in parts."): is_long,
        }
        shown = {name: own[name] for name in SHOWN} | {"file_count": len(package.files)}
        notes = [self._hidden_text_note(package), *filter(applies.get, applies)]
        return {**shown, "plan": plan, "code": code, "notes": "\n".join(filter(None, notes))}

    def _hidden_text_note(self, package: Package) -> str:
        texts = {SKILL_FILE: package.description + package.body}
        texts |= {path: text_of(data) or "" for path, data in package.files.items()}
        if paths := [path for path, text in texts.items() if INVISIBLE.search(text)]:
            named = ", ".join(paths[:MAX_NAMED_PATHS])
            return self.env._("A model would read characters that you can't see here, in: %s", named)
        return ""

    @api.model
    def _of_review(self, review: Review, installed: models.Model) -> models.Model:
        download, risk = review.download, directory.worst_risk(review.audits)
        # Settings are not shown here, so a downloaded package sets no code, category or rule.
        package = replace(download.package, settings={})
        values = self._values_for(package, is_isolated=True)
        if installed:
            changes = self._changes(installed, values["plan"])
            # An audit names no commit, so what it found may hold for the installed one too.
            if risk != directory.UNKNOWN:
                installed._update_from_source({"source_risk": risk})
            values |= {"code": installed.code, "notes": self._hidden_text_note(package), "changes": changes}
        if download.skipped:
            skipped = ", ".join(download.skipped[:MAX_NAMED_PATHS])
            values["notes"] += "\n" + self.env._("Links and submodules are left out: %s", skipped)
        values |= {
            "notes": values["notes"].strip(),
            "address": download.address,
            "revision": download.revision,
            "risk": risk,
            "audits": [asdict(audit) for audit in review.audits],
            "installed_id": installed.id,
        }
        return self.sudo().create(values)

    def _changes(self, skill: models.Model, plan: dict[str, Any]) -> Markup:
        before, after = content.of(skill), plan["content"]
        bundle = skill.bundle_id.browse(after["bundle_id"])
        files = files_difference(self.env, skill.bundle_id._contents(), bundle._contents())
        before, after = ({**each, "bundle_id": False} for each in (before, after))
        is_same = content.essentials(skill, before) == content.essentials(skill, after)
        return files if files and is_same else difference(skill, before, after) + files

    def _install(self) -> models.Model:
        """What was shown, with nothing fetched again."""
        skills, plan = self.env["ai.skill"], self.plan
        source = {"source_address": self.address, "source_revision": self.revision, "source_risk": self.risk}
        if self.installed_id:
            self.installed_id._update_from_source(content.as_values(skills, plan["content"]) | source)
            return self.installed_id
        return importing.create_imported(skills, {**plan, "others": plan["others"] | source})
