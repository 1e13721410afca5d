from typing import Any

from odoo import SUPERUSER_ID, api, fields, models

from ....lib.runners.sandbox.produced import File
from ...core.runs.calls import Call

UNINDEXED = "ai_skills_unindexed"


class AiProducedFile(models.Model):
    """An entry in a user's gallery. Its attachment can be read by those who can read it, and changed by nobody."""

    _name = "ai.produced.file"
    _description = "File Produced by a Script"
    _order = "id desc"

    name = fields.Char(required=True)
    attachment_id = fields.Many2one("ir.attachment", index=True)
    mimetype = fields.Char("Type", related="attachment_id.mimetype")
    file_size = fields.Integer("Bytes", related="attachment_id.file_size")
    is_image = fields.Boolean()
    user_id = fields.Many2one("res.users", "Made For", required=True, index=True, ondelete="cascade")
    supervisor_id = fields.Many2one("res.users", index="btree_not_null")
    company_id = fields.Many2one("res.company", required=True, ondelete="cascade")
    skill_id = fields.Many2one("ai.skill")
    run_id = fields.Many2one("ai.run", index="btree_not_null")
    key = fields.Char(help="Names the script's execution within the run.")

    def action_download(self) -> dict[str, Any]:
        self.ensure_one()
        self.check_access("read")
        url = f"/web/content/{self.attachment_id.id}?download=true"
        return {"type": "ir.actions.act_url", "url": url, "target": "download"}

    @api.model
    def _keep(self, call: Call, key: str, files: list[File]) -> models.Model:
        """Once, however often the call is gone through."""
        if not files:
            return self.browse()
        run = call.run
        # Without the user's personal defaults, which could make the attachment public.
        gallery = self.with_env(self.env(user=SUPERUSER_ID, context={"image_no_postprocess": True, UNINDEXED: True}))
        kept = gallery.search([("run_id", "=", run.id), ("key", "=", key)], order="id")
        if not kept:
            shared = {name: run[name].id for name in ("user_id", "supervisor_id", "company_id")}
            shared.update(run_id=run.id, key=key, skill_id=call.nearest_skill.id)
            kept = gallery.create(
                [{**shared, "name": file.name, "is_image": file.mimetype.startswith("image/")} for file in files]
            )
            for entry, file in zip(kept, files, strict=True):
                place = {"res_model": self._name, "res_id": entry.id, "company_id": run.company_id.id}
                values = {"name": file.name, "raw": file.content, "mimetype": file.mimetype, **place}
                entry.attachment_id = gallery.env["ir.attachment"].create(values)
        return kept.with_env(self.env)
