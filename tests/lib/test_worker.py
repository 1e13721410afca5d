import os
import signal
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

from ...lib import child_process
from ...lib.invoice import extraction
from ...lib.invoice.read import File
from ...lib.invoice.worker import pool
from .sample_files import codes, opened, read, saved, text_pdf


def words(text):
    return opened(text_pdf(text)).text.split()


@pytest.fixture
def worker():
    """The only idle one."""
    pool.stop_workers()
    assert words("Start") == ["Start"]
    yield pool._idle[0].process
    pool.stop_workers()


def test_a_worker_is_reused(worker):
    assert words("Again") == ["Again"]
    assert [idle.process for idle in pool._idle] == [worker]


def test_a_worker_that_ended_while_idle_is_replaced(worker):
    worker.kill()
    assert words("Again") == ["Again"]


def test_a_hang_costs_that_file_only(worker, monkeypatch):
    worker.send_signal(signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(extraction, "MAX_SECONDS", 0.2)
        assert codes(read(text_pdf("Never read"))) == ["too_slow"]
    assert worker.poll() == -signal.SIGKILL
    assert words("Next") == ["Next"]


@pytest.mark.parametrize(("end", "code"), [(signal.SIGSEGV, "broken_file"), (signal.SIGKILL, "reader_failed")])
def test_a_crash_costs_that_file_only_and_a_kill_is_not_blamed_on_it(worker, monkeypatch, end, code):
    receive = pool.wire.receive

    def crash_once_taken(pipe, deadline):
        message = receive(pipe, deadline)
        if worker.poll() is None:
            worker.send_signal(end)
            worker.wait()
        return message

    monkeypatch.setattr(pool.wire, "receive", crash_once_taken)
    # Its answer is too long to fit in the pipe before the crash.
    files = opened(
        text_pdf(*["many more words " * 5 + "\n" + "and some more words here\n" * 35] * 30), text_pdf("Next")
    )
    assert [problem.code for problem in files.problems] == [code]
    assert files.text.split() == ["Next"]


def test_a_worker_that_cannot_start_is_not_blamed_on_the_file(worker, monkeypatch):
    pool.stop_workers()
    monkeypatch.setattr(child_process, "_START", "pass")
    assert codes(read(text_pdf("Sound"))) == ["reader_failed"]


def test_the_server_never_loads_ocr():
    script = "import sys, lib.invoice.read; print({'numpy', 'cv2', 'onnxruntime', 'pypdfium2'} & set(sys.modules))"
    result = subprocess.run(
        [sys.executable, "-B", "-c", script], cwd=Path(__file__).parents[2], capture_output=True, check=True
    )
    assert result.stdout.strip() == b"set()"


def test_threads_get_their_own_answers():
    pdfs = [text_pdf(f"Page{number}") for number in range(30)]
    with ThreadPoolExecutor(3) as threads:
        texts = list(threads.map(lambda pdf: opened(pdf).text.strip(), pdfs))
    assert texts == [f"Page{number}" for number in range(30)]


def test_a_fork_leaves_its_parents_worker_alone(worker):
    if not (child := os.fork()):
        is_apart = False
        try:
            is_apart = words("Fork") == ["Fork"] and pool._idle[0].process.pid != worker.pid
            pool.stop_workers()
        finally:
            os._exit(not is_apart)
    assert os.waitpid(child, 0)[1] == 0
    assert words("Parent") == ["Parent"]
    assert [idle.process for idle in pool._idle] == [worker]


def test_a_worker_ends_with_its_parent():
    script = """
import os, sys, time
from lib.invoice.worker.pool import Job, extract
print(extract(Job("open", "pdf"), b"", time.monotonic() + 30).problem.code, flush=True)
os._exit(0)
"""
    # The worker shares the standard error, so the capture ends only when the worker does.
    root = Path(__file__).parents[2]
    result = subprocess.run([sys.executable, "-B", "-c", script], cwd=root, capture_output=True, timeout=30, check=True)
    assert result.stdout.split() == [b"broken_file"]


def inflating_pdf():
    packer = zlib.compressobj(1)
    block = packer.compress(b" " * 2**24) + packer.flush(zlib.Z_FULL_FLUSH)
    stream = block + (packer.compress(b" " * 2**24) + packer.flush(zlib.Z_FULL_FLUSH)) * 120
    return (
        b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R>>endobj\n"
        + b"4 0 obj<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream endobj\n" % (len(stream), stream)
        + b"trailer<</Root 1 0 R>>"
    )


@pytest.mark.parametrize(
    ("make", "code", "details"),
    [
        (lambda: text_pdf("Secret", encrypt="word"), "password_protected", {}),
        (lambda: text_pdf("Cut short")[:300], "broken_file", {}),
        (lambda: b"", "broken_file", {}),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(50), "broken_file", {}),
        (lambda: text_pdf(""), "no_text", {}),
        (lambda: text_pdf(*"x" * 201), "too_many_pages", {"limit": "200"}),
        (lambda: text_pdf("Padded") + bytes(25 * 2**20), "file_too_large", {"limit": "25"}),
        (lambda: saved(Image.new("1", (9000, 9000)), "PNG"), "image_too_large", {"limit": "50"}),
        (inflating_pdf, "broken_file", {}),
    ],
)
def test_a_bad_file_gives_its_reason(make, code, details):
    (problem,) = read(File("bill.pdf", make())).problems
    assert (problem.code, problem.details) == (code, {"file": "bill.pdf", **details})
