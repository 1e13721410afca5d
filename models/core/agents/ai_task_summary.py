"""What a task's supervisor is told after a batch."""

from collections import Counter
from datetime import timedelta

from odoo import api, fields, models
from odoo.tools import SQL

ITEMS_IN_SUMMARY = 20
TODO = "mail.mail_activity_data_todo"
# Records that arrive one by one would each be a batch. So a batch is told once it has this size, or after this long.
WORTH_TELLING = 50
QUIET_TIME = timedelta(days=1)


class AiTask(models.Model):
    _inherit = "ai.task"

    summary_date = fields.Datetime(readonly=True, copy=False, help="Empty while the next summary is due at once.")

    @api.model
    def _report_finished_batches(self) -> None:
        """A batch is all that has ended since the last summary. Marking its items makes sure of one summary."""
        items, now = self.env["ai.work.item"].sudo(), fields.Datetime.now()
        self.env.flush_all()
        query = SQL(
            """SELECT task.id FROM ai_work_item item JOIN ai_task task ON task.id = item.task_id
                WHERE NOT item.is_reported GROUP BY task.id
               HAVING count(*) >= %s OR task.summary_date IS NULL OR task.summary_date <= %s""",
            WORTH_TELLING,
            now - QUIET_TIME,
        )
        tasks = self.sudo().browse([task_id for (task_id,) in self.env.execute_query(query)])
        for task in tasks - tasks._busy():
            # In SQL, where the conflict of two workers that end together is not logged as an error.
            self.env.cr.execute(
                """WITH told AS (UPDATE ai_task SET summary_date = %(now)s WHERE id = %(task)s)
                   UPDATE ai_work_item SET is_reported = TRUE
                    WHERE task_id = %(task)s AND NOT is_reported RETURNING id""",
                {"now": now, "task": task.id},
                log_exceptions=False,
            )
            batch = items.browse(sorted(row[0] for row in self.env.cr.fetchall()))
            batch.invalidate_recordset(["is_reported"])
            task.invalidate_recordset(["summary_date"])
            task.with_context(lang=task.supervisor_id.lang)._report(batch)

    def _report(self, batch: models.Model) -> None:
        """The task's log gets only the counts, since not all of its readers may see the records."""
        batch, render = batch.with_env(self.env), self.env["ir.qweb"]._render
        counts = Counter[str]()
        for alike in batch.grouped(lambda item: (item.state, item.outcome)).values():
            counts[alike[0]._result_label()] += len(alike)
        values = {
            "counts": counts.most_common(),
            "total": len(batch),
            "cost": (cost := sum(batch.mapped("cost"))) and f"{cost:.4f}",
        }
        # The wizard's agents have no mail address of their own.
        agent = self.assistant_id.user_id
        sender = agent.email_formatted or agent.company_id.email_formatted or self.env.user.email_formatted
        author = {"author_id": agent.partner_id.id, "email_from": sender}
        counts_only = render("ai_skills.batch_summary", values)
        self._message_log(body=counts_only, **author)

        told = batch.filtered(lambda item: item.state in ("left", "failed"))
        # With the supervisor's own rights.
        reader = self.env(user=self.supervisor_id.id or self.env.uid, context={"lang": self.env.lang}, su=False)
        values["told"] = [(i.id, i.name, i.reason_shown) for i in told[:ITEMS_IN_SUMMARY].with_env(reader).sudo()]
        values.update(untold=max(0, len(told) - ITEMS_IN_SUMMARY), has_requests="waiting" in batch.mapped("state"))
        subject = f"{self.name}: {', '.join(f'{label} {count}' for label, count in counts.most_common())}"
        supervisor = self.supervisor_id
        if supervisor._ai_skills_gets_notifications():
            body = render("ai_skills.batch_summary", values)
            self.message_notify(body=body, subject=subject, partner_ids=supervisor.partner_id.ids, **author)
        elif supervisor:
            self.activity_unlink([TODO])
            quiet = self.with_context(mail_activity_quick_update=True)
            quiet.activity_schedule(TODO, summary=subject, note=counts_only, user_id=supervisor.id)
