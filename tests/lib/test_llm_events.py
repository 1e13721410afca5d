"""Streams and errors as providers really vary them."""

import json
import random
import time
from email.utils import formatdate

import pytest

from ...benchmarks import model_streams
from ...benchmarks.model_server import PROTOCOLS, Turn
from ...lib.llm.client import ADAPTERS, Question
from ...lib.llm.errors import error_from
from ...lib.llm.transport import DONE, events_in
from ...lib.llm.values import ContextOverflow, Endpoint, Message, ProviderError, Request

HELLO = Request("", [Message("user", "Hello")])


def read(events, protocol="openai_chat"):
    endpoint = Endpoint(protocol, "http://127.0.0.1/v1", "model")
    return Question(endpoint, HELLO)._read(events, ADAPTERS[protocol](endpoint, HELLO))


def chunks(*deltas):
    return [*({"choices": [{"delta": delta}]} for delta in deltas), {"choices": [{"finish_reason": "stop"}]}]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_events_are_the_same_however_the_bytes_arrive(ending):
    stream = '\ufeffdata: {"t": "ő€"}\n\n: ping\n\nevent: a\ndata:{"two":\ndata: "lines"}\n\ndata: [DONE]'
    data, chance = stream.replace("\n", ending).encode(), random.Random(1)
    for _round in range(200):
        cuts = [0, *sorted(chance.sample(range(len(data)), chance.randrange(30))), len(data)]
        pieces = (data[start:end] for start, end in zip(cuts, cuts[1:], strict=False))
        assert list(events_in(pieces)) == [{"t": "ő€"}, {"two": "lines"}, DONE]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_mangled_stream_gives_an_answer_or_a_provider_error(protocol):
    chance, outcomes = random.Random(2), set()
    turn = Turn("Two words", [("look_up", {"what": "x"})], thinking="Hm")
    whole = json.dumps(list(getattr(model_streams, protocol)(turn, "model")))

    def mangled(part):
        if part and chance.random() < 0.05:
            part[chance.choice(list(part))] = chance.choice([None, 7, "x", [], {}, [7], True, 1e999])
        return part

    for _round in range(400):
        try:
            answer = read(json.loads(whole, object_hook=mangled), protocol)
        except ProviderError:
            outcomes.add("error")
        else:
            outcomes.add("answer")
            assert all(isinstance(call.id, str) and isinstance(call.arguments, dict) for call in answer.tool_calls)
    assert outcomes == {"answer", "error"}


@pytest.mark.parametrize("place", [{}, {"index": 0}])
@pytest.mark.parametrize("ids", [("a", "b"), ("", ""), ("a", "a"), (None, None)])
def test_whole_calls_without_an_index_or_id_of_their_own(place, ids):
    signature = {"google": {"thought_signature": "c2ln"}}
    sent = [
        {**place, "id": call_id, "function": {"name": "f", "arguments": f'{{"n": {n}}}'}, "extra_content": signature}
        for n, call_id in enumerate(ids)
    ]
    answer = read(chunks({"tool_calls": sent}))
    assert [call.arguments for call in answer.tool_calls] == [{"n": 0}, {"n": 1}]
    assert len({call.id for call in answer.tool_calls}) == 2
    assert json.loads(answer.message.verbatim)["tool_calls"][0]["extra_content"] == signature


def test_a_call_whose_every_fragment_repeats_its_name():
    parts = [{"index": 0, "id": "a", "function": {"name": "f", "arguments": text}} for text in ('{"n": {}', "}")]
    assert [call.arguments for call in read(chunks({"tool_calls": parts})).tool_calls] == [{"n": {}}]


def test_streamed_reasoning_is_replayed_whole():
    pieces = [{"text": "One "}, {"text": "two"}, {"signature": "c2ln"}]
    deltas = [{"reasoning_details": [{"type": "reasoning.text", "index": 0, **piece}]} for piece in pieces]
    turn = json.loads(read(chunks(*deltas, {"content": "Hi"})).message.verbatim)
    assert turn["reasoning_details"] == [{"type": "reasoning.text", "index": 0, "text": "One two", "signature": "c2ln"}]


def test_a_stream_that_never_says_why_it_ended_is_broken():
    with pytest.raises(ProviderError) as raised:
        read(chunks({"content": "Half"})[:-1])
    assert raised.value.cause == "broken"


@pytest.mark.parametrize(
    ("reason", "cause"),
    [("error", "broken"), ("abort", "broken"), ("content_filter", "declined"), ("content_filter: OTHER", "declined")],
)
def test_half_an_answer_is_none(reason, cause):
    with pytest.raises(ProviderError) as raised:
        read([{"choices": [{"delta": {"content": "Half"}, "finish_reason": reason}]}])
    assert raised.value.cause == cause


@pytest.mark.parametrize(
    ("protocol", "limit", "refusal"),
    [("anthropic", "max_tokens", "refusal"), ("openai_responses", "max_output_tokens", "content_filter")],
)
def test_a_refusal_is_not_a_length_limit(protocol, limit, refusal):
    events = json.dumps(list(getattr(model_streams, protocol)(Turn("Half", cut_off=True), "model")))
    with pytest.raises(ProviderError) as raised:
        read(json.loads(events.replace(limit, refusal)), protocol)
    assert raised.value.cause == "declined"


def test_content_in_parts():
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm"}]}
    assert read(chunks({"content": [thinking, {"type": "text", "text": "A"}]}, {"content": "B"})).text == "AB"


def test_thinking_that_came_as_a_mere_id_is_not_replayed():
    events = json.dumps(list(model_streams.openai_responses(Turn("Hi", thinking="Hm"), "model")))
    assert (
        json.loads(read(json.loads(events.replace('"signed:Hm"', "null")), "openai_responses").message.verbatim) is None
    )


@pytest.mark.parametrize(
    ("body", "status", "message", "is_transient"),
    [
        ({"error": {"message": "No credit", "code": "insufficient_quota"}}, 429, "No credit", False),
        ([{"error": {"message": "Slow down", "code": 429}}], 429, "Slow down", True),
        ({"error": "model not found"}, 404, "model not found", False),
        ({"error": {"message": "Upstream died", "code": 502}}, None, "Upstream died", True),
        ({"type": "error", "code": None, "message": "Oops"}, None, "Oops", True),
        ({"error": {"message": "Too big", "code": "image_too_large"}}, None, "Too big", False),
        ({"message": {"detail": [{"loc": ["body"], "msg": "Extra inputs"}]}}, 422, "Extra inputs", False),
        ({"detail": "Not allowed"}, 403, "Not allowed", False),
        ({"error": {"message": "Failed", "metadata": {"raw": '{"error": {"message": "X"}}'}}}, 400, "Failed: X", False),
        (None, 502, "HTTP 502", True),
    ],
)
def test_errors(body, status, message, is_transient):
    error = error_from(body, "", status)
    assert (error.message, error.is_transient, type(error)) == (message, is_transient, ProviderError)


def test_an_overflow_inside_a_stream():
    assert isinstance(error_from({"error": {"code": "context_length_exceeded"}}, ""), ContextOverflow)


def test_retry_after_as_a_date():
    assert 25 < error_from(None, "", 503, {"retry-after": formatdate(time.time() + 30)}).retry_after <= 30


def test_what_gemini_says_in_words_only():
    assert error_from([{"error": {"message": "API key not valid."}}], "", 400).cause == "key"
    assert error_from([{"error": {"message": "Quota exceeded. Please retry in 7.5s."}}], "", 429).retry_after == 7.5


@pytest.mark.parametrize(
    "error",
    [
        {"message": "Input tokens exceed the configured limit of 272000 tokens."},
        {"message": "This model's maximum prompt length is 131072"},
        {"message": "Provider returned error", "metadata": {"raw": '{"error": {"message": "prompt is too long"}}'}},
    ],
)
def test_overflows_in_other_words(error):
    assert isinstance(error_from({"error": error}, "", 400), ContextOverflow)
