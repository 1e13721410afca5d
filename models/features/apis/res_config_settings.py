from odoo import fields, models
from odoo.exceptions import ValidationError

from ....lib.addresses import PRIVATE_HOSTS, bare_host, listed_hosts


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_private_hosts = fields.Char("Private Hosts", config_parameter=PRIVATE_HOSTS)

    def set_values(self) -> None:
        try:
            hosts = dict.fromkeys(map(bare_host, listed_hosts(self.ai_skills_private_hosts)))
        except ValueError as error:
            raise ValidationError(
                self.env._("List each private host by its name or address, like erp.lan or 10.0.0.7.")
            ) from error
        self.ai_skills_private_hosts = ", ".join(hosts) or False
        return super().set_values()
