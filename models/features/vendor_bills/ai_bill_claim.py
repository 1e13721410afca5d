from datetime import timedelta

from odoo import api, fields, models
from odoo.tools import SQL

from .... import compat
from .doubles import number_key


class AiBillClaim(models.Model):
    """Keeps two transactions from booking two copies of one invoice.

    Neither sees the other's bill, and a lock would not refresh the view of the one that waited. Writing one row makes
    PostgreSQL fail the second, which Odoo or the worker then repeats.
    """

    _name = "ai.bill.claim"
    _description = "AI Claim on an Invoice Number"
    _log_access = False

    key = fields.Char(required=True)
    date = fields.Datetime(required=True)

    _key_unique = compat.Constraint("UNIQUE (key)", "An invoice number has one claim.")

    @api.model
    def _claim(self, company: models.Model, *numbers: str) -> None:
        query = SQL(
            """INSERT INTO ai_bill_claim (key, date)
               SELECT DISTINCT %s || md5(%s), %s::timestamp FROM unnest(%s::text[]) AS number ORDER BY 1
               ON CONFLICT (key) DO UPDATE SET date = EXCLUDED.date""",
            f"{company.sudo().root_id.id}/",
            number_key(SQL("number")),
            fields.Datetime.now(),
            list(numbers),
        )
        self.env.cr.execute(query, log_exceptions=False)

    @api.autovacuum
    def _gc_claims(self) -> None:
        self.sudo().search([("date", "<", fields.Datetime.now() - timedelta(days=1))]).unlink()
