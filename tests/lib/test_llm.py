"""The three protocols, against the scripted server."""

import gzip
import json
import socket
import time
import tracemalloc
from dataclasses import replace
from unittest.mock import Mock

import pytest

from ...benchmarks.model_server import PROTOCOLS, ModelServer, Turn
from ...lib.llm import client, transport
from ...lib.llm.client import Question, embed, list_models
from ...lib.llm.values import (
    Cancelled,
    ContextOverflow,
    Endpoint,
    File,
    Message,
    ProviderError,
    Request,
    ToolResult,
    ToolSpec,
    Usage,
)
from .loopback import serving

KEY = "sk-test-Zq8vN3pLw7RtY2mK9xB4"
TOOL = ToolSpec("look_up", "Finds a thing.", {"type": "object", "properties": {"what": {"type": "string"}}})
HELLO = Request("Be brief.", [Message("user", "Hello")], [TOOL])
SHAPE = {"type": "object", "properties": {"a": {"type": "string"}}, "required": ["a"], "additionalProperties": False}


@pytest.fixture(scope="module")
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture(params=PROTOCOLS)
def endpoint(request, server, monkeypatch):
    monkeypatch.setattr(client, "RETRY_SECONDS", (0, 0))
    server.script()
    return Endpoint(request.param, server.url, "scripted-large", KEY)


def ask(endpoint, request=HELLO, **listeners):
    return Question(endpoint, request, **listeners).ask()


def followed_up(answer):
    results = [ToolResult(call.id, f"result {number}") for number, call in enumerate(answer.tool_calls)]
    turns = [Message.from_json(turn.to_json()) for turn in (answer.message, Message("tool", results=results))]
    return replace(HELLO, messages=[*HELLO.messages, *turns])


def test_text_streams(server, endpoint):
    server.script(Turn("Árvíztűrő tükör\u2028€ 🧾", thinking="unseen", usage=(90, 7), cached=60))
    pieces = []
    answer = ask(endpoint, on_text=pieces.append)
    assert (answer.text, len(pieces), answer.cut_off) == ("Árvíztűrő tükör\u2028€ 🧾", 4, False)
    assert answer.usage == Usage(90, 7, 60)
    assert server.requests[0].tool_names == ["look_up"]
    assert "Be brief." in server.requests[0].text
    assert KEY in "".join(server.requests[0].headers.values())


def test_text_that_no_database_stores_is_mended(server, endpoint):
    server.script("a\0b\ud83d")
    assert ask(endpoint).text == "a\ufffdb\ufffd"


def test_calls_and_thinking_come_back_unchanged(server, endpoint):
    server.script(Turn("Wait", [("look_up", {"what": "é"}), ("look_up", "")], thinking="a secret plan"), "Done")
    answer = ask(endpoint)
    assert [(call.arguments, call.fault) for call in answer.tool_calls] == [({"what": "é"}, ""), ({}, "")]
    ask(endpoint, followed_up(answer))
    assert server.requests[1].tool_results == ["result 0", "result 1"]
    signed = "" if endpoint.protocol == "openai_chat" else "signed:"
    assert f"{signed}a secret plan" in server.requests[1].text


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_another_model_gets_the_turn_without_its_thinking(server, endpoint, protocol):
    server.script(Turn("Wait", [("look_up", {"what": "rent"})], thinking="a secret plan"), "Done")
    answer = ask(endpoint)
    ask(replace(endpoint, protocol=protocol, model="scripted-small"), followed_up(answer))
    sent = server.requests[1].text
    assert (sent.count(answer.tool_calls[0].id), "Wait" in sent, "rent" in sent, "plan" in sent) == (2, 1, 1, 0)


def test_anthropic_gets_no_thinking_after_its_prefix_changed(server):
    endpoint = Endpoint("anthropic", server.url, "scripted-large")
    server.script(Turn(calls=[("look_up", {})], thinking="a secret plan"), *"abc")
    request = followed_up(ask(endpoint))
    for change in ({"system": "Be long."}, {"tools": []}, {"messages": [Message("user", "Hi"), *request.messages[1:]]}):
        ask(endpoint, replace(request, **change))
    assert not any("plan" in sent.text for sent in server.requests)
    assert json.dumps(server.requests[1].body).count("cache_control") == 2


@pytest.mark.parametrize("arguments", ['{"what": "ren', "[1]", "null", '{"a": NaN}', '{"a": 1e999}', "[" * 9999])
def test_malformed_arguments_are_a_fault_and_stay_out_of_the_history(server, endpoint, arguments):
    server.script(Turn(calls=[("look_up", arguments), ("look_up", {"what": "x"})]), "Sorry")
    answer = ask(endpoint)
    assert [(call.arguments, bool(call.fault)) for call in answer.tool_calls] == [({}, True), ({"what": "x"}, False)]
    ask(endpoint, followed_up(answer))
    assert arguments not in server.requests[1].text


def test_no_call_runs_from_an_answer_that_was_cut_off(server, endpoint):
    server.script(Turn(calls=[("look_up", {"what": "looks whole"})], cut_off=True))
    answer = ask(endpoint)
    assert answer.cut_off
    assert "length limit" in answer.tool_calls[0].fault


def test_a_response_that_used_up_its_limit_was_cut_off_whatever_it_says(server):
    server.script(Turn("1, 2, 3", usage=(9, 16)))
    assert ask(Endpoint("openai_responses", server.url, "scripted-large", max_output_tokens=16)).cut_off


def test_an_empty_answer_is_not_replayed(server, endpoint):
    server.script(Turn(thinking="Nothing to say"), "Hi")
    ask(endpoint, replace(HELLO, messages=[*HELLO.messages, ask(endpoint).message, Message("user", "Well?")]))
    assert "assistant" not in server.requests[1].text


def test_files_and_schemas_are_sent(server, endpoint):
    server.script("{}", "{}")
    files = [File("a.png", "image/png", "UE5H"), File("b.pdf", "application/pdf", "UERG")]
    ask(endpoint, Request("", [Message("user", files=files)], output_schema=SHAPE, max_output_tokens=77))
    ask(endpoint, replace(HELLO, output_schema={"type": "object", "minProperties": 1}))
    strict, loose = (json.dumps(request.body) for request in server.requests)
    assert all(part in strict for part in ("UE5H", "UERG", json.dumps(SHAPE), 'tokens": 77'))
    assert all("follows this schema" in sent for sent in (strict, loose))
    assert ("minProperties" in loose, '"strict": true' in loose, "output_config" in loose) == (True, False, False)


@pytest.mark.parametrize("status", [408, 409, 429, 500, 529])
def test_passing_statuses_are_retried_at_no_cost(server, endpoint, status):
    server.script(Turn(status=status), Turn(status=status), "At last")
    assert ask(endpoint).usage == Usage(100, 20)


@pytest.mark.parametrize("failure", [Turn("Half", cut=True), Turn("Half", error="Overloaded")])
def test_a_broken_stream_restarts_and_still_counts(server, endpoint, failure):
    server.script(failure, "Whole")
    shown = []
    answer = ask(endpoint, on_text=shown.append, on_restart=lambda: shown.append("restart"))
    assert (answer.text, shown) == ("Whole", ["Half", "restart", "Whole"])
    assert answer.usage.is_estimated
    assert answer.usage.output_tokens > 20


def test_retries_end(server, endpoint):
    for turn, options, attempts in (
        (Turn(status=500), {}, 3),
        (Turn(status=400), {}, 1),
        (Turn(status=429, headers={"Retry-After": "3600"}), {}, 1),
        (Turn(status=500, headers={"X-Should-Retry": "false"}), {}, 1),
        (Turn("Half", cut=True), {"spare_tokens": 5}, 1),
    ):
        server.script(*[turn] * 5)
        with pytest.raises(ProviderError):
            ask(endpoint, **options)
        assert len(server.requests) == attempts


def test_retry_after_is_honoured(server, endpoint):
    server.script(Turn(status=429, headers={"Retry-After": "0.1"}), "Now")
    started = time.monotonic()
    ask(endpoint)
    assert time.monotonic() - started >= 0.1


def test_missing_usage_is_estimated(server, endpoint):
    server.script(Turn("x" * 300, usage=None))
    usage = ask(endpoint).usage
    assert (usage.is_estimated, usage.output_tokens, usage.input_tokens > 10) == (True, 100, True)


@pytest.mark.parametrize("turn", [Turn("Late", delay=30), Turn("drip " * 999, word_delay=0.03)])
def test_the_time_limit_covers_the_whole_call(server, endpoint, turn):
    server.script(turn)
    with pytest.raises(ProviderError) as raised:
        ask(replace(endpoint, seconds=0.1))
    assert (raised.value.cause, raised.value.is_transient) == ("timeout", True)


def test_cancelling_closes_the_stream(server, endpoint):
    server.script(Turn("drip " * 999, word_delay=0.01))
    with pytest.raises(Cancelled):
        ask(endpoint, on_text=Mock(side_effect=Cancelled))
    assert server.requests[0].hung_up.wait(10)


@pytest.mark.parametrize("turn", [Turn("Late", delay=30), Turn(status=429, headers={"Retry-After": "30"})])
def test_cancelling_while_waiting(server, endpoint, turn):
    server.script(turn)
    with pytest.raises(Cancelled):
        ask(endpoint, is_cancelled=lambda: bool(server.requests))


def test_connections_are_kept_and_cookies_are_not(server, endpoint):
    server.script(*[Turn("Hi", headers={"Set-Cookie": "tenant=one"})] * 6)
    for _call in range(6):
        ask(endpoint)
        time.sleep(0.01)
    assert len({request.client_port for request in server.requests}) < 6
    assert not any("cookie" in request.headers for request in server.requests)


def test_a_redirect_is_not_followed(server, endpoint):
    server.script(Turn(status=307, headers={"Location": f"{server.url}/messages"}), "Elsewhere")
    with pytest.raises(ProviderError) as raised:
        ask(endpoint)
    assert (raised.value.cause, len(server.requests)) == ("redirect", 1)


@pytest.mark.parametrize("status", [200, 400, 401, 403])
def test_errors_never_hold_the_key(server, endpoint, status):
    server.script(*[Turn(status=status, error=f"Bad: '{KEY}', {KEY[:12]}..., sk-***9xB4")] * 3)
    with pytest.raises(ProviderError) as raised:
        ask(endpoint)
    assert not any(part in f"{raised.value!r} {endpoint!r}" for part in ("Zq8v", "9xB4"))


def test_an_overflow_is_told_apart(server, endpoint):
    server.script(Turn(status=400, error="This model's maximum context length is 8192 tokens."))
    with pytest.raises(ContextOverflow):
        ask(endpoint)


def test_an_address_where_nobody_listens(endpoint):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        question = Question(replace(endpoint, url=f"http://127.0.0.1:{unused.getsockname()[1]}/v1"), HELLO)
        with pytest.raises(ProviderError) as raised:
            question.ask()
    assert (raised.value.cause, raised.value.is_transient, question.usage.tokens) == ("unreachable", True, 0)


def test_an_answer_that_is_no_stream_or_too_long(server, endpoint, monkeypatch):
    server.script(Turn("A web page", headers={"Content-Type": "text/html"}), "word " * 999)
    monkeypatch.setattr(transport, "MAX_RESPONSE_BYTES", 9_000)
    for _turn in range(2):
        with pytest.raises(ProviderError) as raised:
            ask(endpoint)
        assert (raised.value.cause, raised.value.is_transient) == ("protocol", False)


def test_a_packed_answer_is_unpacked_only_up_to_the_limit(monkeypatch):
    monkeypatch.setattr(transport, "MAX_RESPONSE_BYTES", 200_000)
    bodies = [gzip.compress(b'{"data": [{"id": "small"}]}' + b" " * size) for size in (30_000_000, 150_000)]
    with serving(lambda _request: (200, {"Content-Encoding": "gzip"}, bodies.pop())) as site:
        endpoint = Endpoint("openai_chat", site.url, "small")
        assert list_models(endpoint) == ["small"]
        tracemalloc.start()
        try:
            with pytest.raises(ProviderError):
                list_models(endpoint)
            assert tracemalloc.get_traced_memory()[1] < 3_000_000
        finally:
            tracemalloc.stop()


def test_models_and_embeddings(server, endpoint):
    assert list_models(endpoint) == server.models
    vectors = embed(endpoint, ["rent", *["fuel"] * 98, "rent"])
    assert (len(vectors), vectors[0] == vectors[99], vectors[0] == vectors[1]) == (100, True, False)
