"""The bill agent's right to read orders. No XML can grant it, since Purchase may come later, or never."""

from odoo import models

_READ_MODELS = ("purchase.order", "purchase.order.line")


class IrModelAccess(models.Model):
    _inherit = "ir.model.access"

    def _register_hook(self) -> None:
        """Odoo calls this whenever it has loaded its addons. An administrator's change to the right stays."""
        group = self.env.ref("ai_skills.group_bill_agent", raise_if_not_found=False)
        for name in _READ_MODELS:
            xml_id = f"ai_skills.access_{name.replace('.', '_')}_agent"
            if group and name in self.env and not self.env.ref(xml_id, raise_if_not_found=False):
                values = {"name": f"{name} agent", "model_id": self.env["ir.model"]._get_id(name), "perm_read": True}
                self._load_records([{"xml_id": xml_id, "noupdate": True, "values": {**values, "group_id": group.id}}])
        return super()._register_hook()
