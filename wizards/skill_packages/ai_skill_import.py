from typing import Any

from odoo import fields, models

from ...lib.skillpack.values import Package
from ...models.features.skill_packages import importing


class AiSkillImport(models.TransientModel):
    _name = "ai.skill.import"
    _description = "Import AI Skills"

    file = fields.Binary(required=True)
    filename = fields.Char()
    mode = fields.Selection(
        [("custom", "With the user's data"), ("isolated", "Isolated")], "Works", required=True, default="custom"
    )
    offer_ids = fields.One2many("ai.skill.offer", "import_id", "Skills", readonly=True)
    previewed_mode = fields.Char(readonly=True, help="The preview shows what this mode imports.")

    def action_preview(self) -> dict[str, Any]:
        packages, offers = self._packages(), self.env["ai.skill.offer"]
        self.env["ai.skill"]._check_room_for(len(packages))
        self.offer_ids.sudo().unlink()
        previews = (offers._values_for(package, self.mode == "isolated") for package in packages)
        offers.sudo().create([{**values, "import_id": self.id} for values in previews])
        self.previewed_mode = self.mode
        return self._get_records_action(target="new", name=self.env._("Import Skills"))

    def action_import(self) -> dict[str, Any]:
        if self.offer_ids and self.previewed_mode != self.mode:
            return self.action_preview()
        skills = importing.create_from(self.env["ai.skill"], self._packages(), self.mode == "isolated")
        return skills._get_records_action(name=self.env._("Imported Skills"), context={})

    def _packages(self) -> list[Package]:
        self.ensure_one()
        self.check_access("write")
        return importing.packages_in(self.env["ai.skill"], self.filename, self.with_context(bin_size=False).file)
