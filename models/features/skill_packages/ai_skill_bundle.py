import base64
from collections.abc import Iterable, Mapping

from odoo import SUPERUSER_ID, api, fields, models

from ....lib.skillpack import archive
from ....lib.skillpack.skill_md import shortened
from ....lib.skillpack.values import digest_of, text_of
from .limits import as_user_errors, package_limits


class AiSkillBundle(models.Model):
    """A skill's files. It never changes, so versions, duplicates and previews can share it."""

    _name = "ai.skill.bundle"
    _description = "Files of an AI Skill"

    name = fields.Char(required=True)
    digest = fields.Char(required=True, index=True)
    # One zip, since an attachment for each file would take minutes for a large package.
    archive = fields.Binary(groups=fields.NO_ACCESS)
    file_ids = fields.One2many("ai.skill.file", "bundle_id", "Files")

    @api.model
    def _holding(self, files: Mapping[str, bytes]) -> models.Model:
        """The same files give the same record, and no files give none."""
        if not files:
            return self.browse()
        with as_user_errors(self.env):
            archive.check_files(files, package_limits(self.env))
        env, digest = self.env(user=SUPERUSER_ID, context={}), digest_of(files)
        bundle = env[self._name].search([("digest", "=", digest)], limit=1)
        if not bundle:
            name = f"{shortened(', '.join(sorted(files)), 200)} ({digest[:8]})"
            bundle = bundle.create({"name": name, "digest": digest, "archive": base64.b64encode(archive.zipped(files))})
            rows = [{"bundle_id": bundle.id, "path": path, "size": len(data)} for path, data in sorted(files.items())]
            env["ai.skill.file"].create(rows)
        return bundle.with_env(self.env)

    def _contents(self, paths: Iterable[str] | None = None) -> dict[str, bytes]:
        """All the files, or these."""
        if not self:
            return {}
        stored = self._origin.with_env(self.env(context={}, su=True)).archive
        return archive.unzipped(base64.b64decode(stored), paths)

    @api.autovacuum
    def _remove_unused(self) -> None:
        """Left by deleted skills and by previews."""
        self.env.flush_all()
        self.env.cr.execute(
            """SELECT id FROM ai_skill_bundle WHERE create_date < now() - interval '2 days'
               EXCEPT SELECT bundle_id FROM ai_skill
               EXCEPT SELECT (content->>'bundle_id')::int FROM ai_skill_version
                       WHERE jsonb_typeof(content->'bundle_id') = 'number'"""
        )
        self.sudo().browse([row[0] for row in self.env.cr.fetchall()]).unlink()


class AiSkillFile(models.Model):
    _name = "ai.skill.file"
    _description = "File of an AI Skill"
    _rec_name = "path"
    _order = "id"
    _log_access = False

    bundle_id = fields.Many2one("ai.skill.bundle", required=True, index=True, ondelete="cascade")
    path = fields.Char(required=True)
    size = fields.Integer("Bytes")
    text = fields.Text(compute="_compute_content")
    content = fields.Binary(compute="_compute_content")

    def _compute_content(self) -> None:
        for bundle, files in self.grouped("bundle_id").items():
            contents = bundle._contents(files.mapped("path"))
            for file in files:
                file.text, file.content = text_of(contents[file.path]), base64.b64encode(contents[file.path])
