"""What single services do, by their documentation and their users' bug reports."""

import json
from dataclasses import replace

import pytest

from ...benchmarks.model_server import PROTOCOLS, ModelServer, Turn
from ...lib.llm import client
from ...lib.llm.client import Question, list_models
from ...lib.llm.values import Endpoint, Message, ProviderError, Request
from .loopback import serving

HELLO = Request("Be brief.", [Message("user", "Hello")])
# 2,800 words, and about 5,000 tokens by our estimate.
LONG = Request("", [Message("user", "Book the rent bills. " * 700)])


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(client, "RETRY_SECONDS", (0, 0))


def stream(*events, **headers):
    body = "".join(f"data: {json.dumps(event)}\n\n" for event in events).encode()
    return 200, {"Content-Type": "text/event-stream", **headers}, body


def failure_of(question):
    with pytest.raises(ProviderError) as raised:
        question.ask()
    return raised.value


def test_anthropic_gets_the_workspace_only_if_there_is_one():
    with ModelServer(lambda _request: Turn("Hi")) as server:
        endpoint = Endpoint("anthropic", server.url, "model", "key", workspace="wrkspc_1")
        list_models(endpoint)
        for one in (endpoint, replace(endpoint, workspace="")):
            Question(one, HELLO).ask()
    assert [one.headers.get("anthropic-workspace-id") for one in server.requests] == ["wrkspc_1", "wrkspc_1", None]


@pytest.mark.parametrize(
    ("status", "error", "cause"),
    [
        (429, {"type": "rate_limit_error", "details": {"error_code": "enforced_spend_limit_reached"}}, "credit"),
        (400, {"type": "invalid_request_error", "message": "anthropic-workspace-id is required"}, "workspace"),
    ],
)
def test_anthropics_lasting_errors_are_not_retried(status, error, cause):
    with serving(lambda _request: (status, {}, {"type": "error", "error": error})) as site:
        failure = failure_of(Question(Endpoint("anthropic", site.url, "model"), HELLO))
    assert (failure.cause, failure.is_transient, len(site.seen)) == (cause, False, 1)


def test_azures_rate_limit_inside_a_stream_keeps_its_cause_and_its_wait_and_costs_nothing():
    failed = {"type": "response.failed", "response": {"status": "failed", "error": None, "usage": None}}
    error = {"type": "error", "error": {"type": "too_many_requests", "message": "Over the token rate."}}
    with serving(lambda _request: stream(failed, error, **{"Retry-After": "30"})) as site:
        question = Question(Endpoint("openai_responses", site.url, "model", seconds=10), HELLO)
        failure = failure_of(question)
    assert (failure.cause, failure.message, failure.retry_after) == ("busy", "Over the token rate.", 30)
    assert (len(site.seen), question.usage.tokens) == (1, 0)


def test_geminis_malformed_call_is_retried():
    answers = iter([("", "function_call_filter: MALFORMED_FUNCTION_CALL"), ("Hi", "stop")])

    def answer(_request):
        text, reason = next(answers)
        return stream({"choices": [{"delta": {"content": text}, "finish_reason": reason}]})

    with serving(answer) as site:
        assert Question(Endpoint("openai_chat", site.url, "model"), HELLO).ask().text == "Hi"


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_prompt_that_ollama_has_cut_fails(protocol):
    with ModelServer() as server:
        endpoint = Endpoint(protocol, server.url, "model", may_truncate=True)
        for read in (2_050, 2_500, 4_096):
            server.script(Turn("Made up", usage=(read, 5)))
            assert failure_of(Question(endpoint, LONG)).cause == "truncated"
        for read in (3_500, 4_098):
            server.script(Turn("Done", usage=(read, 5)))
            assert Question(endpoint, LONG).ask().text == "Done"


def test_thinking_is_turned_off_only_on_request():
    with ModelServer(lambda _request: Turn("Hi")) as server:
        for skips in (True, False):
            Question(Endpoint("openai_chat", server.url, "model", skips_thinking=skips), HELLO).ask()
    assert [request.body.get("reasoning_effort") for request in server.requests] == ["none", None]
