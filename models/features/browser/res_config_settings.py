from odoo import fields, models
from odoo.exceptions import UserError

from ....lib.addresses import PRIVATE_HOSTS, listed_hosts
from .ai_browser import DEFAULT_MINUTES

MAX_MINUTES = 480


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_browser = fields.Boolean("Browser", config_parameter="ai_skills.browser")
    ai_skills_browser_hosts = fields.Char("Browser Hosts", config_parameter="ai_skills.browser_hosts")
    ai_skills_browser_minutes = fields.Integer(
        "Minutes a Browser", default=DEFAULT_MINUTES, config_parameter="ai_skills.browser_minutes"
    )

    def set_values(self) -> None:
        browser = self.env["ai.browser"]
        was_on, reached = browser._parameter("ai_skills.browser"), self._ai_skills_listed_browser_hosts()
        hosts = browser._parsed_hosts(self.ai_skills_browser_hosts or "")
        if not 1 <= self.ai_skills_browser_minutes <= MAX_MINUTES:
            raise UserError(self.env._("A browser stays open for 1 to %s minutes.", MAX_MINUTES))
        if self.ai_skills_browser and not hosts:
            raise UserError(self.env._("List the hosts that the browser may reach."))
        if self.ai_skills_browser and not was_on:
            with browser._explaining():
                browser._installation().check()
        self.ai_skills_browser_hosts = ", ".join(hosts) or False
        super().set_values()
        if was_on and (reached - self._ai_skills_listed_browser_hosts() or not self.ai_skills_browser):
            browser._close()

    def _ai_skills_listed_browser_hosts(self) -> set[tuple[str, str]]:
        lists = {name: self.env["ai.browser"]._parameter(name) for name in ("ai_skills.browser_hosts", PRIVATE_HOSTS)}
        return {(name, host) for name, text in lists.items() for host in listed_hosts(text)}
