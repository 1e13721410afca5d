"""An edit now withdraws a memory's request to share. Withdraw those that still hold the text from before an edit."""

from odoo.sql_db import Cursor


def migrate(cr: Cursor, version: str) -> None:
    cr.execute(
        """DELETE FROM ai_memory_promotion AS request USING ai_memory AS memory
            WHERE memory.id = request.memory_id AND request.state = 'pending'
              AND (request.content, request.subject) IS DISTINCT FROM (memory.content, memory.subject)"""
    )
