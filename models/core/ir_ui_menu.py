from odoo import api, models


class IrUiMenu(models.Model):
    _inherit = "ir.ui.menu"

    def _load_menus_blacklist(self) -> list[int]:
        names = self._ai_skills_unused() if self.env.user.has_group("ai_skills.group_ai_user") else []
        unused = self.browse().union(*filter(None, (self.env.ref(f"ai_skills.{name}", False) for name in names)))
        # Odoo would keep a heading with nothing left under it.
        headings = unused.parent_id
        while empty := [menu.id for menu in headings if not (menu.child_id - unused)._filter_visible_menus()]:
            unused |= self.browse(empty)
            headings = self.browse(empty).parent_id
        return [*super()._load_menus_blacklist(), *unused.ids]

    @api.model
    def _ai_skills_unused(self) -> list[str]:
        """Our menus with nothing behind them for this user. Odoo caches that until the registry's cache is cleared."""
        agents = self.env["ai.assistant"].sudo().with_context(active_test=False)
        if self.env.user.has_group("ai_skills.group_ai_admin") or agents.search([("supervisor_id", "=", self.env.uid)]):
            return []
        return ["menu_overview", "menu_tasks", "menu_work_items"]
