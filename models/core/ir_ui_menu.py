from odoo import api, models


class IrUiMenu(models.Model):
    _inherit = "ir.ui.menu"

    def _load_menus_blacklist(self) -> list[int]:
        unused = (self.env.ref(f"ai_skills.{name}", raise_if_not_found=False) for name in self._ai_skills_unused())
        return [*super()._load_menus_blacklist(), *(menu.id for menu in unused if menu)]

    @api.model
    def _ai_skills_unused(self) -> list[str]:
        """Our menus with nothing behind them for this user. Odoo caches that until the registry's cache is cleared."""
        agents = self.env["ai.assistant"].sudo().with_context(active_test=False)
        if self.env.user.has_group("ai_skills.group_ai_admin") or agents.search([("supervisor_id", "=", self.env.uid)]):
            return []
        return ["menu_overview", "menu_tasks", "menu_work_items"]
