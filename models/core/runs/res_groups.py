from odoo import Command, api, models

from .... import compat


class ResGroups(models.Model):
    """What XML can't say in words that both Odoo 18 and 19 understand."""

    _inherit = "res.groups"

    @api.model
    def _ai_skills_set_up(self) -> None:
        groups = self.env.ref("ai_skills.group_ai_user") | self.env.ref("ai_skills.group_ai_admin")
        compat.file_groups_under(groups, self.env.ref("ai_skills.module_category_ai"), "ai_skills.privilege_ai")
        compat.file_groups_under(
            self.env.ref("ai_skills.group_ai_accountant"),
            self.env.ref("ai_skills.module_category_ai_accounting"),
            "ai_skills.privilege_ai_accounting",
        )

    @api.model
    def _ai_skills_welcome_administrators(self) -> None:
        """Whoever can install the addon finds its menus afterwards."""
        users = self.env.ref("base.group_system")[compat.GROUP_MEMBERS] | self.env.ref("base.user_root")
        users.write({compat.USER_GROUPS: [Command.link(self.env.ref("ai_skills.group_ai_admin").id)]})
        accountants = users.filtered(lambda user: user.has_group("account.group_account_manager"))
        accountants.write({compat.USER_GROUPS: [Command.link(self.env.ref("ai_skills.group_ai_accountant").id)]})
