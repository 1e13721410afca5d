import random

import pytest

from ...lib.search import files
from ...lib.search.passages import MAX_CHARACTERS, passages_of
from ..documents.files import docx, pdf, scan, xlsx

HEADING = '<p><pPr><pStyle w:val="Cmsor1"/></pPr><r><t>Meals</t></r></p>'


def test_no_word_is_lost_and_no_passage_is_too_long():
    dice = random.Random(3)
    for _round in range(200):
        parts = ["rent", "due.", "\n", "\n\n", "\n# Title\n", "\r\n", "\t", "x" * 700, "well-known"]
        text = " ".join(dice.choices(parts, [200, 9, dice.randrange(20), 1, 1, 1, 1, 1, 5], k=dice.randrange(900)))
        found = list(passages_of([(1, text)]))
        assert " ".join(passage.text for passage in found).split() == text.split()
        assert all(0 < len(passage.text) <= MAX_CHARACTERS for passage in found)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_a_text_reads_the_same_however_it_was_saved(encoding):
    text = files.text_of("# Étkezés\r\nŐrizd meg a nyugtát.\r\n".encode(encoding), "HU")
    assert list(passages_of(enumerate(text.pages, 1))) == [(1, "Étkezés", "# Étkezés\nŐrizd meg a nyugtát.")]


def test_word_pages_are_cited_only_where_word_has_marked_them():
    typed, shown = '<p><r><br w:type="page"/></r></p>', "<r><lastRenderedPageBreak/><t>%s</t></r>"
    row = f"<tr><tc><p>{shown % 'Tea'}</p></tc><tc><p>{shown % '2'}</p></tc></tr>"
    text = files.text_of(docx(f"{HEADING}{typed}<p>{shown % 'Lunch'}</p><tbl>{row}</tbl>"))
    assert ([page.strip() for page in text.pages], text.has_pages) == (["# Meals", "Lunch", "Tea\t2"], True)
    text = files.text_of(docx(f"{HEADING}{typed}<p><r><t>Lunch</t></r></p>"))
    assert (list(passages_of(enumerate(text.pages, 1)))[-1], text.has_pages) == ((2, "Meals", "Lunch"), False)


def test_each_passage_of_a_sheet_has_its_header_row():
    rows = [["Price list"], [], ["Item", "Price"], *([f"Bolt {size}", size] for size in range(300))]
    text = files.text_of(xlsx(Notes=[["None"]], Prices=rows))
    last = list(passages_of(enumerate(text.pages, 1), text.are_sheets))[-1]
    assert (last.page, last.section, last.text.splitlines()[0]) == (2, "Prices", "Item\tPrice")


def test_a_pdf_gives_its_pages_and_names_its_scans():
    assert files.text_of(pdf("One\nline", "Two")).pages == ["One\nline", "Two"]
    assert files.text_of(scan("One", "Two")).scans == [1, 2]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" \n", "no text"),
        (lambda: b"%PDF-1.4 cut short", "damaged"),
        (lambda: b"PK\x03\x04 cut short", "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0\x00\x00 an old Word file", "old Office format"),
        (lambda: pdf("Secret", encrypt="word"), "password"),
        (lambda: pdf(*["Page"] * 201), "200 pages"),
        (lambda: b"word " * 500_000, "too much text"),
        (lambda: b"a" * 26 * 2**20, "25 MB"),
    ],
)
def test_a_file_that_can_not_be_used_says_why(make, cause):
    with pytest.raises(files.UnreadableFile, match=cause):
        files.text_of(make())
