from typing import Any

from dateutil.relativedelta import relativedelta

from odoo import api, fields, models


class AiNavCheck(models.TransientModel):
    """The month-end check of companies for which NAV's own list is known."""

    _name = "ai.nav.check"
    _description = "NAV Month-End Check"

    date_from = fields.Date(
        "Issued From",
        required=True,
        default=lambda self: fields.Date.context_today(self) + relativedelta(months=-1, day=1),
    )
    date_to = fields.Date("To", required=True, default=fields.Date.context_today)
    reach = fields.Text(compute="_compute_findings")
    caveat = fields.Text(compute="_compute_findings")
    listed_count = fields.Integer("Invoices in NAV", compute="_compute_findings")
    invoice_ids = fields.Many2many("ai.nav.invoice", string="To Settle", compute="_compute_findings")
    undocumented_ids = fields.Many2many("ai.nav.invoice", string="No Document", compute="_compute_findings")
    move_ids = fields.Many2many("account.move", string="Not in NAV", compute="_compute_findings")

    def _compute_display_name(self) -> None:
        self.display_name = self.env._("NAV Month-End Check")

    @api.depends("date_from", "date_to")
    @api.depends_context("allowed_company_ids", "uid")
    def _compute_findings(self) -> None:
        imports = self.env["ai.nav.import"].search([])  # pylint: disable=no-search-all
        for check in self:
            start, end = check.date_from or fields.Date.today(), check.date_to or fields.Date.today()
            listed = self.env["ai.nav.invoice"].search([("issue_date", ">=", start), ("issue_date", "<=", end)])
            in_period = [("invoice_date", ">=", start), ("invoice_date", "<=", end)]
            check.listed_count = len(listed.filtered(lambda invoice: invoice.state != "annulled"))
            check.invoice_ids = listed.filtered(lambda invoice: invoice.finding not in (False, "no_document"))
            check.undocumented_ids = listed.filtered(lambda invoice: invoice.finding == "no_document")
            check.move_ids = self.env["account.move"].search([*in_period, ("ai_skills_nav_gap", "=", "not_in_nav")])
            check.reach = "\n".join(one._coverage_text() for one in imports) or self.env._(
                "This covers only the periods for which someone has pressed Sync with NAV."
            )
            check.caveat = "\n".join(filter(None, (check._caveat(one) for one in imports)))

    def _caveat(self, nav_import: models.Model) -> str:
        if nav_import.error:
            return self.env._("The last fetch failed, and will be tried again: %s", nav_import.error)
        if not nav_import.is_on:
            return self.env._("Fetching is turned off.")
        if nav_import.started_date:
            return self.env._("A fetch is under way.")
        if self.date_from and self.date_from < nav_import.first_day:
            return self.env._("This period begins before the first day that is fetched. Earlier bills are not checked.")
        return ""

    @api.model
    def _open(self) -> dict[str, Any]:
        """Without a list from NAV, open the check that goes by the bills alone."""
        has_list = any(self.env[model].search_count([], limit=1) for model in ("ai.nav.import", "ai.nav.invoice"))
        name = "action_nav_list_check" if has_list else "action_nav_check"
        action = self.env["ir.actions.actions"]._for_xml_id(f"ai_skills.{name}")
        return {**action, "res_id": self.create({}).id} if has_list else action

    def action_fetch(self) -> dict[str, Any]:
        self.check_access("read")
        return self.env["ai.nav.import"].action_fetch()
