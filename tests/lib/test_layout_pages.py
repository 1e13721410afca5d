"""Whole pages in the manner of many programs. In layouts/, `===` names a page and `-->` gives its reading.

`--> unsure total tax` says that the page is left for a person, or else filled in with a doubt on each of those fields.
"""

from pathlib import Path

import pytest

from .typed_pages import is_unsure, read, summary

CASES = [
    case.split("\n", 2)
    for path in sorted(Path(__file__).with_name("layouts").glob("*.txt"))
    for case in path.read_text(encoding="utf-8").split("=== ")[1:]
]


@pytest.mark.parametrize(("expected", "page"), [pytest.param(*case[1:], id=case[0]) for case in CASES])
def test_page_is_read_or_left(expected, page):
    if expected.startswith("--> unsure "):
        assert is_unsure(read(page), *expected.split()[2:])
    else:
        assert summary(page) == expected.removeprefix("--> ")
