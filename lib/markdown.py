"""A model's Markdown as HTML that is safe in a page: no raw HTML, no image, and no link that hides where it leads."""

import re
from collections.abc import Sequence
from itertools import count, cycle, takewhile
from typing import Any
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.token import Token

_RECORD_LINK = re.compile(r"/odoo/([a-z0-9_]+(?:\.[a-z0-9_]+)+)/([1-9]\d{0,9})")
_MARKUP = re.compile(r"([\\`*_\[\]<>|~&#])")
_WORD_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z])")
# An amount, a date or a reference, which must not be broken into lines.
_FIGURE = re.compile(r"(?=.*\d)(?:\S+|\S{0,4} ?[\d\s.,'+-]+ ?\S{0,4})")
_MAX_FIGURE_CHARACTERS = 32
# With more columns, a narrow screen shows each row as a list of labels and values.
_MAX_NARROW_COLUMNS = 3
# The parser drops what is nested much deeper.
_MAX_LIST_DEPTH = 5


def _link_open(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: dict[str, str]) -> str:
    target = str(tokens[index].attrs["href"])
    if record := _RECORD_LINK.fullmatch(target):
        env["link_end"] = "</a>"
        return f'<a href="{target}" data-model="{record[1]}" data-id="{record[2]}">'
    if host := _host_of(target):
        # A document can make a model write a link, so the reader sees whose it is.
        shows_host = tokens[index].markup == "autolink"
        env["link_end"] = "</a>" if shows_host else f'</a> <small class="text-muted">({escapeHtml(host)})</small>'
        return f'<a href="{escapeHtml(target)}" target="_blank" rel="noopener noreferrer nofollow">'
    env["link_end"] = ""
    return ""


def _table_open(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: dict[str, Any]) -> str:
    # After the tokens that open the table, its head and its first row, each heading is three tokens.
    starts = takewhile(lambda start: tokens[start].type == "th_open", count(index + 3, 3))
    headings = [_text_of(tokens[start + 1]) for start in starts]
    env["headings"] = cycle(headings)
    return '<table class="o_ai_skills_wide">\n' if len(headings) > _MAX_NARROW_COLUMNS else "<table>\n"


def _cell_open(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    text = _text_of(tokens[index + 1])
    tokens[index].attrSet("data-label", next(env["headings"])[:_MAX_FIGURE_CHARACTERS])
    if len(text) <= _MAX_FIGURE_CHARACTERS and _FIGURE.fullmatch(text):
        tokens[index].attrSet("class", "text-nowrap")
    return str(renderer.renderToken(tokens, index, options, env))


def _text_of(inline: Token) -> str:
    return "".join(part.content for part in inline.children or ())


def _host_of(address: str) -> str | None:
    try:
        parts = urlsplit(address)
    except ValueError:
        return None
    return parts.hostname if parts.scheme in ("http", "https") and parts.username is None else None


_parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
_parser.add_render_rule("table_open", _table_open)
_parser.add_render_rule("td_open", _cell_open)
_parser.add_render_rule("link_open", _link_open)
_parser.add_render_rule("link_close", lambda _renderer, _tokens, _index, _options, env: env["link_end"])
_parser.add_render_rule("image", lambda _renderer, tokens, index, _options, _env: escapeHtml(tokens[index].content))


def to_html(text: str) -> str:
    html: str = _parser.render(text)
    return html


def to_mail_html(text: str) -> str:
    """For a chatter or an email, where our style sheet does not apply."""
    table = '<table class="table table-bordered table-sm" border="1" cellpadding="4" cellspacing="0">'
    return re.sub("<table[^>]*>", table, to_html(text))


def split_settled(text: str) -> tuple[str, str]:
    """A growing text as the blocks that more text can't change, and the rest."""
    lines = text.split("\n")
    # A line that is still being written may yet turn out to go on the block before it.
    tokens = _parser.parse("\n".join(lines[:-1]).replace("\r", " "))
    last = max((token.map[0] for token in tokens if token.level == 0 and token.map), default=0)
    return "".join(f"{line}\n" for line in lines[:last]), "\n".join(lines[last:])


def escaped(text: str) -> str:
    """One line that shows as it is written."""
    return _MARKUP.sub(r"\\\1", " ".join(text.split()))


def described(value: Any) -> str:
    """A skill's output as Markdown for a person, who is never shown JSON. A text is taken to be Markdown already.

    >>> print(described({"parcel": {"is_late": False, "signed_by": None}, "stops": [{"city": "Győr"}]}))
    - **Parcel:**
      - **Is late:** ✗
      - **Signed by:** –
    - **Stops:**
    <BLANKLINE>
      | City |
      | - |
      | Győr |
    """
    # What a plan gives whose last step used another skill.
    while isinstance(value, dict) and value.keys() == {"output"}:
        value = value["output"]
    return value if isinstance(value, str) else "\n".join(_lines(value, 0))


def _lines(value: Any, depth: int) -> list[str]:
    if _is_table(value):
        return _table(value)
    if not (value and isinstance(value, dict)):
        return [_in_line(value)]
    lines = []
    for key, part in value.items():
        if depth < _MAX_LIST_DEPTH and (_is_table(part) or (part and isinstance(part, dict))):
            gap = [""] if _is_table(part) else []
            lines += [f"- **{_label(key)}:**", *gap, *(f"  {line}".rstrip() for line in _lines(part, depth + 1))]
        else:
            lines.append(f"- **{_label(key)}:** {_in_line(part)}")
    return lines


def _table(records: list[dict[str, Any]]) -> list[str]:
    columns = list(dict.fromkeys(key for row in records for key in row))
    cells = ([_in_line(row.get(key)) for key in columns] for row in records)
    return [f"| {' | '.join(row)} |" for row in (map(_label, columns), ["-"] * len(columns), *cells)]


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(row and isinstance(row, dict) for row in value)


def _in_line(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{_label(key)}: {_in_line(part)}" for key, part in value.items()) or "–"
    if isinstance(value, list):
        return ", ".join(map(_in_line, value)) or "–"
    return "✓" if value is True else "✗" if value is False else "–" if value is None else escaped(str(value)) or "–"


def _label(key: str) -> str:
    return escaped(_WORD_BREAK.sub(" ", key).strip().capitalize()) or "–"
