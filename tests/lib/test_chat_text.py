import json
import random
import time

import pytest
from lxml import html

from ...lib import markdown
from ...lib.chat import intent, live_text, transcript
from ...lib.fence import fenced
from ...lib.llm.values import Message, ToolCall, ToolResult

PIECES = [
    *["\n", "\n\n", " ", "word", "**", "`", "```\n", "- ", "1. ", "> ", "# ", "|a|b|\n|-|-|\n|1|2|", "\r\n", "    "],
    *["<script>", "<img src=//x.test>", "![a](https://x.test/a.png)", "[a](javascript:go())", "[a](", ")", '"', "&lt;"],
    *["[a](https://x.test)", "<https://x.test>", "[a](/web/session/logout)", "[a](//x.test)", "</data>", "\\"],
]
SAFE_TAGS = "div p br hr h1 h2 h3 h4 h5 h6 ul ol li em strong s code pre blockquote table thead tbody tr th td a small"


def texts(count):
    rng = random.Random(3)
    return ["".join(rng.choices(PIECES, k=rng.randint(1, 25))) for _ in range(count)]


def test_markdown_makes_only_harmless_elements():
    for text in texts(500):
        for element in html.fromstring(f"<div>{markdown.to_html(text)}</div>").iter():
            assert element.tag in SAFE_TAGS.split(), text
            assert set(element.attrib) <= {"href", "target", "rel", "class", "start", "data-label"}, text
            assert element.get("href", "https://x.test").startswith("https://x.test"), text


def test_a_link_is_to_a_record_or_names_its_host():
    assert 'data-model="res.partner" data-id="7"' in markdown.to_html("[Azure](/odoo/res.partner/7)")
    assert "(evil.test)" in markdown.to_html("[Your bill](https://evil.test/?q=secret)")
    assert "<a" not in markdown.to_html("[Your bill](https://odoo.test@evil.test/)")


def test_a_table_keeps_figures_whole_and_labels_its_cells_for_a_narrow_screen():
    page = html.fromstring(markdown.to_html('|Who|"Due"|Sum|No.\n|-|-|-|-|\n|Tisza Paper|2027-01-02|1 250.00 Ft|A/1|'))
    cells = [(cell.get("data-label"), bool(cell.get("class"))) for cell in page.iter("td")]
    assert cells == [("Who", False), ('"Due"', True), ("Sum", True), ("No.", True)]
    assert page.get("class") == "o_ai_skills_wide"


def test_a_services_reply_has_a_line_for_each_value():
    reply = {"status": 200, "body": {"isLate": False, "signedBy": None, "stops": [{"city": "Győr"}], "kg": 0}}
    page = html.fromstring(markdown.to_html(markdown.described(reply)))
    lines = [" ".join(item.text_content().split()) for item in page.xpath("//li//li")]
    assert lines == ["Is late: ✗", "Signed by: –", "Stops: City Győr", "Kg: 0"]
    assert page.xpath("//li//li//td/text()") == ["Győr"]


def test_a_skills_output_is_shown_without_json():
    output = {"late_bills": [{"name": "A|*b*", "paid": False}, {"name": "C", "paid": True}], "total": 2}
    page = html.fromstring(markdown.to_html(markdown.described(output)))
    assert page.xpath("//td/text()") == ["A|*b*", "✗", "C", "✓"]
    assert page.xpath("//strong/text()") == ["Late bills:", "Total:"]


def test_nothing_gets_out_of_the_fence():
    for text in texts(200):
        inside = fenced({text: text}).removeprefix("<data>").removesuffix("</data>")
        assert "<" not in inside and json.loads(inside) == {text: text}


def test_streamed_batches_add_up_to_the_whole_answer(monkeypatch):
    monkeypatch.setattr(live_text, "SECONDS_BETWEEN", 0)
    monkeypatch.setattr(live_text, "SECONDS_PER_CHARACTER", 0)
    for text in texts(40):
        blocks = []
        live = live_text.LiveText(lambda batch, to=blocks: to.__setitem__(slice(batch["index"], None), batch["blocks"]))
        for place, piece in enumerate(["Void\n\nstart\n\n", *(text[at : at + 7] for at in range(0, len(text), 7))]):
            if place == 1:
                live.restart()
            live.add(piece)
            time.sleep(0.0005)
        live.close()
        assert "".join(blocks) == markdown.to_html(text), text


@pytest.mark.parametrize(
    "message",
    [
        "Book these",
        "please BOOK THIS BILL, thanks!",
        "Can you book these?",
        "Here are March's invoices. Book them.",
        "Könyveld le ezeket",
        "Bitte buchen",
        "Contabiliza estas facturas",
    ],
)
def test_requests_to_book(message):
    assert intent.speaks_of_booking(message) and intent.is_plain_request(message)


@pytest.mark.parametrize(
    "message",
    [
        "Don’t book this bill",
        "Book this bill?",
        "how do i book this bill",
        "can I book this bill",
        "Can you explain why we book this bill?",
        "Book these except the second",
        "Book it if the total is right",
        "do I need to book this bill",
        "I'll book this bill myself",
        "Ne könyveld le",
        "Bitte nicht buchen",
        "Here is the book",
    ],
)
def test_what_only_sounds_like_one(message):
    assert not (intent.speaks_of_booking(message) and intent.is_plain_request(message))


def test_a_keyword_may_hold_a_doubtful_word():
    assert intent.is_plain_request("Run the no show check", ["no show check"])


def test_a_turn_that_was_cut_anywhere_closes_validly():
    calls = [ToolCall("a", "echo", {}), ToolCall("b", "echo", {})]
    results = [Message("tool", results=[ToolResult(call.id, "Done")]) for call in calls]
    whole = [Message("user", "Go"), Message("assistant", tool_calls=calls), *results, Message("assistant", "Done")]
    for length in range(1, len(whole) + 1):
        messages = transcript.closed(whole[:length])
        assert [message.role for message in messages] == ["user", "assistant", "tool", "assistant"][: len(messages)]
        assert messages[-1].text and messages[-1].role == "assistant"
        assert [result.call_id for message in messages for result in message.results] == ["a", "b"][: 2 * (length > 1)]


def test_the_window_seldom_moves():
    firsts = [transcript.first_turn_kept([10] * count, 100) for count in range(1, 41)]
    assert all(count - first <= 10 for count, first in enumerate(firsts, 1))
    assert len(set(firsts)) <= 6
    assert transcript.first_turn_kept([10, 500], 100) == 1
