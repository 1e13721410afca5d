from odoo import api, fields, models

from ....lib.invoice.identifiers import tax_key

# Hungarian law lets an asset up to this value be written off at once.
HUNGARIAN_ASSET_THRESHOLD = 200_000


class ResCompany(models.Model):
    _inherit = "res.company"

    ai_skills_asset_threshold = fields.Monetary(
        "Fixed-Asset Threshold",
        compute="_compute_ai_skills_asset_threshold",
        store=True,
        readonly=False,
        help="A filled line above this net amount is flagged as a possible fixed asset. With 0, none is.",
    )

    @api.depends("currency_id")
    def _compute_ai_skills_asset_threshold(self) -> None:
        for company in self:
            company.ai_skills_asset_threshold = HUNGARIAN_ASSET_THRESHOLD if company.currency_id.name == "HUF" else 0

    def _ai_skills_taxpayer(self) -> models.Model:
        """The company whose tax number this one works under: itself, or the nearest one above a branch."""
        company = self.sudo()
        while company.parent_id and not company.vat:
            company = company.parent_id
        return company

    def _ai_skills_legal_entity(self) -> models.Model:
        """This company, with its head office and the branches that are the same taxpayer."""
        company = self.sudo()
        if not company.parent_id and not company.child_ids:
            return company
        own = tax_key(self._ai_skills_taxpayer().vat or "")
        tree = company.search([("id", "child_of", company.root_id.id)])
        return company | tree.filtered(lambda other: tax_key(other._ai_skills_taxpayer().vat or "") == own)


class ResConfigSettings(models.TransientModel):
    _inherit = "res.config.settings"

    ai_skills_bill_provider_id = fields.Many2one(related="company_id.ai_skills_bill_provider_id", readonly=False)
    ai_skills_model_reads_bills = fields.Boolean(related="company_id.ai_skills_model_reads_bills", readonly=False)
    ai_skills_model_suggests_accounts = fields.Boolean(
        related="company_id.ai_skills_model_suggests_accounts", readonly=False
    )
    ai_skills_asset_threshold = fields.Monetary(related="company_id.ai_skills_asset_threshold", readonly=False)
