"""Exports i18n/ai_skills.pot and merges it into each language's file: ./dev shell < scripts/export_terms.py"""

from io import BytesIO
from pathlib import Path

import polib

from odoo.api import Environment
from odoo.modules import get_module_path
from odoo.tools.translate import trans_export

ADDON = "ai_skills"
PYTHON_TERM = "odoo-python"
# Odoo's header holds the time and its own release, which would change the file at each export.
METADATA = {
    "Project-Id-Version": ADDON,
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
}


def exported_template(env: Environment) -> polib.POFile:
    exported = BytesIO()
    trans_export(None, [ADDON], exported, "po", env)
    template = polib.pofile(exported.getvalue().decode())
    template.header = f"The terms of {ADDON}, as scripts/export_terms.py exports them."
    template.metadata = METADATA
    for entry in template:
        entry.occurrences = [place for place in entry.occurrences if f"/{ADDON}/tests/" not in place[0]]
    template[:] = [entry for entry in template if entry.occurrences]
    for text in factory_wordings(env):
        if not (entry := template.find(text)):
            template.append(entry := polib.POEntry(msgid=text, comment=f"module: {ADDON}"))
        if PYTHON_TERM not in entry.comment:
            entry.comment += f"\n{PYTHON_TERM}"
            entry.occurrences.append((f"code:addons/{ADDON}/models/core/skills/ai_skill.py", "0"))
    return template


def factory_wordings(env: Environment) -> list[str]:
    """What `ai.skill._shown` looks up."""
    skills = env["ai.skill"].with_context(active_test=False).search([("origin", "=", "factory")])
    return sorted({text for name in ("name", "description", "action_message") for text in skills.mapped(name) if text})


def merge(template: polib.POFile, path: Path) -> None:
    language = polib.pofile(str(path))
    language.merge(template)
    language[:] = sorted((entry for entry in language if not entry.obsolete), key=lambda entry: entry.msgid)
    language.save()
    print(f"{path.name}: {len(language.untranslated_entries())} of {len(language)} terms are untranslated")


def main(env: Environment) -> None:
    folder = Path(get_module_path(ADDON)) / "i18n"
    template = exported_template(env)
    template.save(str(folder / f"{ADDON}.pot"))
    for path in sorted(folder.glob("*.po")):
        merge(template, path)


if __name__ == "__main__":
    main(globals()["env"])
