"""How two sets of files differ, for a person to read."""

from collections.abc import Mapping

from markupsafe import Markup

from odoo import api

from ....lib.skillpack.values import text_of
from ...core.skills.difference import SECTION, changed_lines

# Comparing lines can take the square of their number. Beyond these, a file is only named.
MAX_FILE_BYTES = 200_000
MAX_COMPARED_BYTES = 1_000_000


def files_difference(env: api.Environment, before: Mapping[str, bytes], after: Mapping[str, bytes]) -> Markup:
    sections, room = [], MAX_COMPARED_BYTES
    for path in sorted(before.keys() | after.keys()):
        old, new = before.get(path), after.get(path)
        if old == new:
            continue
        size, texts = len(old or b"") + len(new or b""), [text_of(data or b"") for data in (old, new)]
        if None in texts or size > min(MAX_FILE_BYTES, room):
            lines = env._("Not compared line by line. Open it under Files.")
        else:
            room -= size
            lines = changed_lines(*((text or "").splitlines() for text in texts))
        change = env._("added") if old is None else env._("removed") if new is None else env._("changed")
        sections.append(SECTION % (f"{path} ({change})", lines))
    return Markup().join(sections)
