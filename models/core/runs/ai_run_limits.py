"""What a run may do and spend, and how far what it asks for can be trusted."""

import math

from odoo import models
from odoo.exceptions import UserError

from ....lib.hooks import hook
from .calls import Refusal, current_call


class AiRun(models.Model):
    _inherit = "ai.run"

    def _is_attended(self) -> bool:
        return self.origin not in ("schedule", "webhook")

    def _unattended_write_mode(self) -> str | None:
        """None while a person attends. A task that someone started by hand still works alone."""
        if self.write_mode or self.supervisor_id or not self._is_attended():
            return self.write_mode or "confirm"
        return None

    def _agent_fault(self) -> str | None:
        """Why its task's agent may not work now."""
        run = self._outermost()
        if not run.task_id:
            return None
        agent = run.task_id.assistant_id
        if run.user_id != agent.user_id:
            return agent._agent_fault() or self.env._("The task's agent or its user changed after this was queued.")
        # A request goes to the fallback approver once its supervisor is archived.
        return agent._agent_fault(needs_supervisor=not run.was_held or agent.supervisor_id.active)

    def _skill_fault(self) -> str | None:
        """Why it can't load its skill. A model would only say so, and the item would count as done."""
        env = self._acting_env()
        try:
            env["ai.skill"]._usable_with_code(self.skill_id.code, self.assistant_id)
        except UserError:
            return env._("The skill “%s” is not published, or the assistant may not use it.", self.skill_id.name)
        return None

    def _check_may_queue(self) -> None:
        if self.caller_id:
            # Its items would outlive the call, and with it the caller's limits and budget.
            raise Refusal(self.env._("A sub-agent can't queue work items."))
        if self.work_item_id:
            raise Refusal(self.env._("A work item can't queue further ones."))

    # Budgets

    def _time_budget(self) -> float:
        """The most seconds that workers may spend on it."""
        return (self.work_item_id and self.task_id.time_budget) or math.inf

    def _token_budget(self) -> int:
        return int(self._budget("tokens", "token_budget"))

    def _cost_budget(self) -> float:
        return self._budget("cost", "cost_budget")

    def _budget(self, spent: str, on_task: str) -> float:
        """A run and all its sub-agents share one budget, so this is what the others leave."""
        first = self._outermost()
        whole = (first.work_item_id and first.task_id[on_task]) or self.env["ai.usage"]._run_limit(spent)
        return whole - sum((first + first._delegates() - self).mapped(spent))

    def _whole_cost(self) -> float:
        return sum((self + self._delegates()).mapped("cost"))

    def _add_up_usage(self) -> None:
        self.env.cr.execute(
            """UPDATE ai_run SET (tokens, cost) = (SELECT sum(tokens), sum(cost) FROM ai_usage WHERE run_id = ai_run.id)
                WHERE id = %s""",
            [self.id],
        )
        self.invalidate_recordset(["tokens", "cost"], flush=False)

    def _last_skill_step(self) -> models.Model:
        """That of the skill which its cost and its rating count for. A plan's own steps are left out."""
        uses = self.step_ids.filtered(lambda step: step.tool == "use_skill" and step.skill_id and "/" not in step.key)
        return uses.filtered(lambda step: step.state != "refused").sorted("id")[-1:]

    @hook("ended")
    def _count_usage_on_skill(self) -> None:
        if self.tokens and not self.skill_id and (skill := self._last_skill_step().skill_id):
            self.env["ai.usage"]._count_on_skill(self, skill)

    # Trust

    def _is_lone_call(self) -> bool:
        """Whether it is one call of a program's, with no model or plan of ours around it."""
        return self.origin == "direct" and self.kind == "tool" and self.tool != "use_skill"

    def _has_read_outside_content(self) -> bool:
        """Whether untrusted text has reached it. What it then asks for may come from a prompt injection."""
        if self._is_lone_call():
            return False
        turns = self.turn_ids.conversation_id.turn_ids or self.turn_ids
        call = current_call.get(None)
        # The name of a record on screen can be untrusted text, and so can the task that a sub-agent was given.
        is_given = self.origin == "webhook" or turns.file_ids or turns.filtered("names_record") or self.caller_id
        if is_given or (call and call.parent):
            return True
        return (turns.run_id | self)._any_read_outside_content()

    def _any_read_outside_content(self) -> bool:
        trusted = [tool.name for tool in self.env["ai.toolbox"]._tools().values() if tool.trusted_result]
        # Loading or listing skills reads only what an administrator has published, unless the list fences a part.
        self.env.cr.execute(
            """SELECT FROM ai_run_step
                WHERE run_id = ANY(%s) AND state <> 'refused'
                  AND tool <> ALL(%s) AND (capability <> 'ask' OR state = 'ok' OR tool = 'use_skill')
                  AND capability IS NOT NULL
                  AND NOT (tool = 'use_skill' AND starts_with(coalesce(result, ''), %s))
                  AND NOT (tool = 'list_skills' AND strpos(coalesce(result, ''), '<data>') = 0)
                LIMIT 1""",
            [self.ids, trusted, '{"instructions"'],
        )
        return bool(self.env.cr.rowcount)
