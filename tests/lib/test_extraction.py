"""A long scan is read a slice at a time, by whichever process comes next."""

from concurrent.futures import Future

import pytest
from PIL import Image

from ...lib.invoice import extraction
from ...lib.invoice.bundle import File, open_files
from ...lib.invoice.extraction import Effort, Store
from ...lib.invoice.limits import TOO_SLOW
from ...lib.invoice.page import Page, Word
from ...lib.invoice.values import Problem
from ...lib.invoice.worker.wire import Contents
from ...lib.outside import Resumable, Suspended, suspending
from .sample_files import saved, text_pdf, zipped

BLANK = Image.new("L", (600, 800), 255)
SCAN = File("scan.pdf", saved(BLANK, "PDF", save_all=True, append_images=[BLANK] * 29))


@pytest.fixture
def ocr(monkeypatch):
    """Takes three seconds a page on a clock of its own, and lists the pages that it was asked for."""
    extract = extraction.extract

    class Engine:
        asked, failing = [], set()

        def monotonic(self):
            return 3.0 * len(self.asked)

        def __call__(self, job, data, deadline):
            if job.action != "ocr":
                return extract(job, data, real_clock() + 60)
            if self.monotonic() > deadline:
                return Contents(problem=TOO_SLOW)
            self.asked.append(job.pages[0])
            if job.pages[0] in self.failing:
                return Contents(problem=Problem("reader_failed"))
            return Contents([Page(595, 842, [Word(f"Page{job.pages[0]}", 0, 0, 9, 9)], from_ocr=True)])

    engine, real_clock = Engine(), extraction.time.monotonic
    monkeypatch.setattr(extraction, "extract", engine)
    monkeypatch.setattr(extraction, "time", engine)
    return engine


def in_a_worker(ocr, file, store, remembers=False):
    """Return the bundle and the seconds of each slice. Unless it remembers, each pass is another process's."""
    finished, seconds = {}, []
    while True:
        try:
            with suspending(finished):
                return open_files([file], Effort(store, ocr.monotonic())), seconds
        except Suspended as suspended:
            assert isinstance(suspended.key, Resumable)
            start, future = ocr.monotonic(), Future()
            future.set_result(suspended.work())
            finished = {suspended.key: future} if remembers else {}
            seconds.append(ocr.monotonic() - start)


@pytest.mark.parametrize("file", [SCAN, File("a.zip", zipped({"scan.pdf": SCAN.data}))], ids=["loose", "zipped"])
def test_each_page_is_read_once_and_no_slice_is_long(ocr, tmp_path, file):
    bundle, seconds = in_a_worker(ocr, file, Store(tmp_path))
    assert bundle.text.split() == [f"Page{index}" for index in range(30)]
    assert (ocr.asked, max(seconds)) == (list(range(30)), 12)


def test_a_text_pdf_needs_no_slice_and_is_not_stored(ocr, tmp_path):
    bundle, seconds = in_a_worker(ocr, File("a.pdf", text_pdf("Quick")), Store(tmp_path))
    assert (bundle.text.strip(), seconds, list(tmp_path.iterdir())) == ("Quick", [], [])


def test_a_page_that_failed_is_read_the_next_time(ocr, tmp_path):
    ocr.failing.add(17)
    bundle, _seconds = in_a_worker(ocr, SCAN, Store(tmp_path), remembers=True)
    assert [problem.code for problem in bundle.problems] == ["reader_failed"]
    ocr.failing.clear()
    ocr.asked.clear()
    bundle, _seconds = in_a_worker(ocr, SCAN, Store(tmp_path))
    assert (bundle.problems, ocr.asked) == ([], list(range(17, 30)))


def test_within_one_attempt_a_page_fails_once_however_many_workers_take_turns(ocr, tmp_path):
    ocr.failing.add(17)
    bundle, _seconds = in_a_worker(ocr, SCAN, Store(tmp_path, attempt=1))
    assert ([problem.code for problem in bundle.problems], ocr.asked) == (["reader_failed"], list(range(18)))
    ocr.failing.clear()
    assert not in_a_worker(ocr, SCAN, Store(tmp_path, attempt=2))[0].problems


def test_pages_that_are_cut_out_are_not_read_again(ocr, tmp_path):
    store = Store(tmp_path)
    in_a_worker(ocr, SCAN, store)
    (part,) = extraction.cut("pdf", SCAN.data, [4, 5], False, store).files
    bundle, seconds = in_a_worker(ocr, File(*part), store)
    assert (bundle.text.split(), seconds) == (["Page4", "Page5"], [])


def test_without_a_store_the_time_is_limited(ocr):
    assert [problem.code for problem in open_files([SCAN], Effort(None, 0)).problems] == ["too_slow"]
