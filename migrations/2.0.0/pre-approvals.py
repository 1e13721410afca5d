from odoo.sql_db import Cursor


def migrate(cr: Cursor, version: str) -> None:
    """A bill's preview has another fingerprint now, which would put every waiting request on one out of date."""
    cr.execute(
        """UPDATE ai_approval SET preview_digest = NULL FROM account_move AS bill
            WHERE ai_approval.state IN ('pending', 'approved') AND NOT coalesce(is_finished, FALSE)
              AND effect->>'model' = 'account.move' AND effect->>'record_id' = bill.id::text
              AND bill.write_date <= ai_approval.create_date"""
    )
