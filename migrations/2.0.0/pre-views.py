from odoo.sql_db import Cursor


def migrate(cr: Cursor, version: str) -> None:
    """Empties 1.0's view extensions, which the upgrade then loads anew.

    Odoo checks each view together with those that it has not replaced yet, and some of these show fields that are gone.
    """
    cr.execute(
        """UPDATE ir_ui_view SET arch_db = '{"en_US": "<data/>"}' FROM ir_model_data AS data
            WHERE data.module = 'ai_skills' AND data.model = 'ir.ui.view' AND data.res_id = ir_ui_view.id
              AND NOT coalesce(data.noupdate, FALSE) AND ir_ui_view.mode = 'extension'"""
    )
