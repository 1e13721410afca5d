"""1.0 kept one chosen account for a waiting bill, and a tax for each rate. Choices are now kept by line."""

from decimal import Decimal

from odoo import SUPERUSER_ID, api
from odoo.addons.ai_skills.models.features.vendor_bills.history import Rates
from odoo.sql_db import Cursor
from odoo.tools.sql import column_exists


def migrate(cr: Cursor, version: str) -> None:
    if not column_exists(cr, "ai_bill_review", "chosen_account_id"):
        return
    env = api.Environment(cr, SUPERUSER_ID, {})
    cr.execute(
        """SELECT id, chosen_account_id,
                  ARRAY(SELECT account_tax_id FROM account_tax_ai_bill_review_rel WHERE ai_bill_review_id = review.id)
             FROM ai_bill_review review WHERE chosen_account_id IS NOT NULL"""
    )
    for review_id, account, tax_ids in cr.fetchall():
        review = env["ai.bill.review"].browse(review_id)
        rates = Rates(review.company_id)
        by_rate = {rates.of([tax]): [tax] for tax in tax_ids} or {Decimal(0): []}
        # With no label, a choice holds for every line at its rate.
        line = {"label": "", "regime": None, "is_advance": False, "account": account}
        review.chosen_lines = [{**line, "rate": str(rate), "taxes": taxes} for rate, taxes in by_rate.items()]
    env.flush_all()
