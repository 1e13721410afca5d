from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ...lib import markdown, plan

values = st.recursive(st.none() | st.booleans() | st.integers() | st.text(), lambda inner: st.lists(inner, max_size=3))
seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)


@seeded
@given(values)
def test_a_value_arrives_unchanged_and_adds_no_argument(value):
    for text in ('{"a": {{ inputs.x }}}', '{"a": "{{inputs.x}}"}'):
        assert plan.fill(plan.parse_arguments(text), {"inputs": {"x": value}}) == {"a": value}


@seeded
@given(st.text(alphabet='{}[]":, a.\\1'))
def test_any_text_is_an_object_or_a_value_error(text):
    with suppress(ValueError):
        assert isinstance(plan.parse_arguments(text), dict)


def test_an_unclosed_text_is_refused_in_one_pass():
    # Searching anew from each of its quotes would take minutes.
    with pytest.raises(ValueError, match="Unterminated"):
        plan.parse_arguments('{"a": "' + '\\"' * 200_000)


def test_a_filled_value_is_not_filled_again():
    assert plan.fill("Say {{ a }}", {"a": "{{ b }}", "b": "secret"}) == "Say {{ b }}"


def test_paths_reach_into_lists_but_never_into_attributes():
    known = {"found": {"records": [{"id": 7}]}}
    assert plan.look_up("found.records.0.id", known) == 7
    assert plan.look_up("found.records.__class__", known) is None
    assert plan.holds("not found.records.1", known)


def test_a_used_plans_table_stays_a_table_and_a_records_text_stays_text():
    known = {"inner": {"output": "| A |\n| - |\n| 1 |"}, "row": {"output": "**x**", "id": 1}}
    for template in ("See {{ inner }} too", "See {{ inner.output }} too"):
        assert "<table>" in markdown.to_html(plan.fill_markdown(template, known, {}, {}))
    assert "<table>" in markdown.to_html(markdown.described(known["inner"]))
    assert "<strong>" not in markdown.to_html(plan.fill_markdown("{{ row.output }}", known, {}, {}))
