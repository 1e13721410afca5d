"""Opt-in tests against a real provider: see docs/providers.md."""

import json
from dataclasses import replace

import pytest

from ...lib.llm.client import Question, list_models
from ...lib.llm.values import Cancelled, Message, ProviderError, Request, ToolResult, ToolSpec
from ...lib.toolspec import object_schema
from ..providers.live import live_endpoints, only_live

pytestmark = [only_live, pytest.mark.parametrize("endpoint", live_endpoints(), ids=lambda endpoint: endpoint.protocol)]

BALANCE = ToolSpec(
    "get_balance",
    "Gives the amount that a customer owes.",
    object_schema({"customer": {"type": "string"}}, ["customer"]),
)


def asking(text, **options):
    return Request("Answer in one short sentence.", [Message("user", text)], **options)


def test_the_model_is_listed(endpoint):
    assert any(name.startswith(endpoint.model) for name in list_models(endpoint))


def test_a_tool_call_and_its_streamed_answer(endpoint):
    request = asking("How much does the customer Acme owe?", tools=[BALANCE])
    first = Question(endpoint, request).ask()
    [call] = first.tool_calls
    assert (call.name, call.arguments, call.fault) == ("get_balance", {"customer": "Acme"}, "")
    history = [*request.messages, first.message, Message("tool", results=[ToolResult(call.id, "731 EUR")])]
    pieces = []
    second = Question(endpoint, replace(request, messages=history), pieces.append).ask()
    assert "731" in second.text
    assert "".join(pieces) == second.text
    assert (second.usage.is_estimated, second.usage.output_tokens > 0) == (False, True)


def test_a_schema(endpoint):
    schema = object_schema({"city": {"type": "string"}}, ["city"])
    answer = Question(endpoint, asking("What is the capital of France?", output_schema=schema)).ask()
    assert "Paris" in json.loads(answer.text)["city"]


def test_the_token_limit_is_noticed(endpoint):
    assert Question(endpoint, Request("", [Message("user", "Count from 1 to 99.")], max_output_tokens=16)).ask().cut_off


def test_a_stopped_answer_still_counts(endpoint):
    def stop(_text):
        raise Cancelled

    question = Question(endpoint, asking("Count from 1 to 99."), stop)
    with pytest.raises(Cancelled):
        question.ask()
    assert question.usage.output_tokens > 0


def test_an_unknown_model_is_a_lasting_error(endpoint):
    with pytest.raises(ProviderError) as raised:
        Question(replace(endpoint, model="no-such-model"), asking("Hello")).ask()
    assert (raised.value.is_transient, "no-such-model" in raised.value.message) == (False, True)
