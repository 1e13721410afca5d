"""1.0 did not follow a reminder's email, so one that the mail server refused counted as sent.

It had no levels either, and the words of what is now the first.
"""

from odoo import SUPERUSER_ID, api
from odoo.sql_db import Cursor


def migrate(cr: Cursor, version: str) -> None:
    env = api.Environment(cr, SUPERUSER_ID, {})
    for reminder in env["ai.payment.reminder"].search([("notification_id", "=", False)]):
        reminder.notification_id = reminder.message_ids.sorted("id")[:1].notification_ids[:1]
    env["ai.payment.reminder"].search([("level_id", "=", False)]).level_id = env.ref("ai_skills.reminder_level_first")
