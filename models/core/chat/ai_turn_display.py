"""A turn as its owner's panel shows it."""

import json
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from odoo import models
from odoo.tools import config

from ....lib.markdown import to_html
from ..runs.ai_run import OPEN_STATES

# A free worker takes a turn in a fraction of a second.
LONG_WAIT = timedelta(seconds=8)


def shown_file(file: models.Model) -> dict[str, Any]:
    claim = file.env["ai.turn"]._claim_file(file)
    return {"id": file.id, "name": file.name, "mimetype": file.mimetype, "claim": claim and asdict(claim)}


class AiTurn(models.Model):
    _inherit = "ai.turn"

    def _shown(self) -> dict[str, Any]:
        run, suggested = self.run_id, self.suggested_skill_id
        steps = [step for step in run.step_ids.sorted("id") if step.tool]
        skills = self._skills_of(steps)
        used = sorted({skill for step, skill in skills.items() if step.state != "refused"}, key=lambda skill: skill.id)
        has_effects = self._has_effects()
        return {
            "id": self.id,
            "conversation_name": self.conversation_id.name,
            "text": self.text or "",
            "picked": self.picked_code and (_name_of(self._skill(self.picked_code)) or self.picked_code),
            "files": [shown_file(file) for file in self.file_ids.sorted("id")],
            "state": run.state,
            "is_open": run.state in OPEN_STATES,
            "parts": self._parts(steps, skills),
            "answers": len(self._answers()) + bool(self.unfinished_text),
            "answer": self.answer,
            "cards": self._cards(),
            "skills": [{"code": skill.code, "name": _name_of(skill)} for skill in used],
            "suggested": bool(suggested) and {"code": suggested.code, "name": _name_of(suggested)},
            "failure": run.failure,
            "delay": self._why_delayed(),
            "has_effects": has_effects,
            # To ask again for what has been done would do it twice.
            "can_retry": not suggested and not (has_effects and run.state == "done"),
            "extras": run._chat_extras(),
        }

    def _skills_of(self, steps: list[models.Model]) -> dict[models.Model, models.Model]:
        codes = {step: json.loads(step.arguments or "{}").get("code") for step in steps if step.tool == "use_skill"}
        found = self.env["ai.skill"].search([("code", "in", list(codes.values()))]).grouped("code") if codes else {}
        return {step: found[code] for step, code in codes.items() if code in found}

    def _parts(self, steps: list[models.Model], skills: dict[models.Model, models.Model]) -> list[dict[str, Any]]:
        """Texts and steps in the order in which they came. A plan's steps stand under it, until it has a card."""
        shown: dict[str, dict[str, Any]] = {}
        for step in steps:
            subject = _name_of(skills[step]) if step in skills else self._subject_of(json.loads(step.arguments or "{}"))
            # An error's text is for the model, which corrects its call or explains.
            message = step.state == "refused" and not self.direct_call and step.message
            # Without an action message, a skill's step bears the skill's name.
            label = self.env["ai.toolbox"]._label_of(step.tool) if step.name == subject else step.name
            shown[step.key] = _step(step.key, label, subject, step.state, message)
        for key in [key for key in shown if "/" in key]:
            inner = shown.pop(key)
            shown.get(key.partition("/")[0], inner)["steps"].append(inner)
        for card in self._cards():
            shown.pop(card["key"], None)
        parts = [*shown.values(), *self._next_step(shown)]
        texts = [message.text for message in self._answers()._messages()] + [self.unfinished_text or ""]
        said = [{"key": str(number), "html": to_html(text)} for number, text in enumerate(texts, 1) if text.strip()]
        return sorted(said + parts, key=lambda part: int(part["key"].partition(".")[0]))

    def _next_step(self, shown: dict[str, dict[str, Any]]) -> list[dict[str, Any]]:
        """A quick call is on record only once it is over."""
        number, calls, answered = self._progress()
        key = f"{number}.{answered}"
        if self.run_id.state != "running" or answered >= len(calls) or key in shown:
            return []
        call = calls[answered]
        label = self.env["ai.toolbox"]._label_of(call.name[:60])
        return [_step(key, label, self._subject_of(call.arguments), "running")]

    def _subject_of(self, arguments: dict[str, Any]) -> str:
        model = arguments.get("model")
        if isinstance(model, str) and model in self.env:
            return str(self.env["ir.model"]._get(model).name)
        return str(arguments.get("query", ""))[:80]

    def _why_delayed(self) -> str:
        if self.run_id.state != "queued" or self.env.cr.now() - self.run_id.write_date < LONG_WAIT:
            return ""
        workers = self.env["ir.cron"].search_count([("model_id.model", "=", "ai.worker")], limit=1)
        if not workers:
            return self.env._(
                "This has not started, because the scheduled actions named “AI: work on queued runs” are switched off. "
                "An administrator can switch them on in Settings > Technical > Scheduled Actions."
            )
        if not config["max_cron_threads"]:
            return self.env._(
                "This has not started, because this server runs no background workers. "
                "An administrator can set max_cron_threads to 2 or more."
            )
        return self.env._(
            "This has not started, because Odoo's background workers are busy with other jobs, or are down. "
            "It starts as soon as one is free, even if you close this tab."
        )


def _name_of(skill: models.Model) -> str:
    return skill._shown(skill.name)


def _step(key: str, label: str, subject: str, state: str, message: str | bool = False) -> dict[str, Any]:
    return {"key": key, "label": label, "subject": subject, "state": state, "message": message, "steps": []}
