import json
from functools import cache
from typing import Any

import yaml
from markupsafe import Markup

from odoo import api, models
from odoo.tools import SQL, file_open

LEVELS = ("first", "second", "final")
# In a template, where the list of invoices goes.
TABLE_MARK = "[INVOICES]"
_NAMES = {"customer": "object.partner_id.name", "company": "object.company_id.name"}


@cache
def wordings() -> dict[str, dict[str, Any]]:
    with file_open("ai_skills/data/reminder_wording.yaml", "rb") as file:
        return yaml.safe_load(file)


class MailTemplate(models.Model):
    _inherit = "mail.template"

    @api.model
    def _ai_skills_translate_reminders(self) -> None:
        """Gives the shipped templates the languages that they lack. What a user has written stays.

        Customers speak languages into which this addon is not translated, and which may be installed only later.
        """
        codes = self.env["res.lang"].search([("active", "in", (True, False))]).mapped("code")
        languages = {code: words for code in codes if "first" in (words := wordings().get(code.split("_")[0], {}))}
        self.flush_model()
        for level in LEVELS:
            if template := self.env.ref(f"ai_skills.template_reminder_{level}", raise_if_not_found=False):
                subjects, bodies = (
                    json.dumps({code: part(words, level) for code, words in languages.items()})
                    for part in (_subject, _body)
                )
                update = """UPDATE mail_template SET subject = %s::jsonb || subject, body_html = %s::jsonb || body_html
                             WHERE id = %s"""
                self.env.cr.execute(SQL(update, subjects, bodies, template.id))
        self.invalidate_model()

    def _override_translation_term(self, *args: Any, **kwargs: Any) -> None:
        """Reset Template has just dropped the translations."""
        super()._override_translation_term(*args, **kwargs)
        self._ai_skills_translate_reminders()


def _subject(words: dict[str, Any], level: str) -> str:
    return words[level]["subject"].format(company="{{ object.company_id.name }}")


def _body(words: dict[str, Any], level: str) -> str:
    names = {name: Markup('<t t-out="%s"></t>') % field for name, field in _NAMES.items()}
    own = words[level]
    texts = (words["greeting"], own["opening"], TABLE_MARK, own["request"], words["closing"])
    return Markup().join(Markup("<p>%s</p>") % Markup(text).format(**names) for text in texts)
