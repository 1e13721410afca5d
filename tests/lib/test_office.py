import io
import random
import zipfile
from datetime import date

import pytest

from ...lib import office
from ...lib.spreadsheets import as_xlsx

ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)
WORD = """<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>
<w:p><w:r><w:t>Bérleti</w:t><w:tab/><w:t>szer</w:t></w:r><w:del><w:delText>OLD</w:delText></w:del><w:t>ződés</w:t></w:p>
<w:tbl><w:tr><w:tc><w:p><w:t>Rent</w:t></w:p></w:tc><w:tc/><w:tc><w:p><w:t>900</w:t></w:p></w:tc></w:tr></w:tbl>
</w:body></w:document>"""


def packed(name, text):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return file.getvalue()


def sheet(repeats=1):
    return packed(
        "content.xml",
        f"""<office:body {ODF}><table:table table:name="May"><table:table-row table:number-rows-repeated="{repeats}">
        <table:table-cell><text:p>Fűtés<text:s/>díj</text:p></table:table-cell>
        <table:table-cell table:number-columns-repeated="2"/>
        <table:table-cell office:value="1200.5"><text:p>1 201 Ft</text:p></table:table-cell>
        <table:table-cell table:number-columns-repeated="16000"/></table:table-row>
        <table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>
        </table:table></office:body>""",
    )


def test_each_format_gives_its_rows():
    workbook = as_xlsx(["Name", "Day", "Total"], [["=Fűtés", date(2026, 5, 4), 0.1 + 0.2], [None, None, 7]])
    assert office.text_of(workbook) == "# Sheet1\nName\tDay\tTotal\n=Fűtés\t2026-05-04\t0.3\n\t\t7"
    assert office.text_of(packed("word/document.xml", WORD)) == "Bérleti szerződés\nRent\t\t900"
    assert office.text_of(sheet()) == "# May\nFűtés díj\t\t\t1200.5"


def test_a_small_file_that_unpacks_into_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(office, "MAX_CELLS", 1_000)
    for data in (sheet(repeats=10**9), packed("content.xml", " " * (office.MAX_UNPACKED_BYTES + 1))):
        with pytest.raises(office.TooLarge):
            office.text_of(data)


def test_a_workbook_cant_hide_its_size_among_its_pictures():
    with zipfile.ZipFile(file := io.BytesIO(as_xlsx(["A"], [])), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/strings.png", " " * 2 * office.MAX_UNPACKED_BYTES)
    with pytest.raises(office.TooLarge):
        office.text_of(file.getvalue())


def test_a_table_inside_a_cell_is_read_once():
    def table(cell, repeats=1):
        row = f'<table:table-row table:number-rows-repeated="{repeats}"><table:table-cell>{cell}</table:table-cell>'
        return f"<table:table>{row}</table:table-row></table:table>"

    nested = table(table("<text:p>Rent</text:p>", repeats=10**6))
    assert office.text_of(packed("content.xml", f"<office:body {ODF}>{nested}</office:body>")).split() == ["#", "Rent"]


def test_a_cell_of_a_word_form_keeps_its_column():
    form = WORD.replace("<w:tc/>", "<w:sdt><w:sdtContent><w:tc><w:p><w:t>May</w:t></w:p></w:tc></w:sdtContent></w:sdt>")
    assert office.text_of(packed("word/document.xml", form)).endswith("Rent\tMay\t900")


def test_a_damaged_file_gives_some_text_or_none():
    chance = random.Random(3)
    for whole in (sheet(), packed("word/document.xml", WORD), as_xlsx(["A"], [[1]])):
        for _round in range(100):
            data = bytearray(whole)
            data[chance.randrange(len(data))] = chance.randrange(256)
            try:
                assert isinstance(office.text_of(bytes(data)), str)
            except office.TooLarge:
                continue
