"""Files at the stated limits, dropped into the chat of a prefork server with Odoo's default time and memory limits."""

import argparse
import io
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from typing import Any
from zipfile import ZipFile

import psutil
import pypdfium2

from .. import compat
from ..scripts.running import Server, committed_environment, odoo_server
from .chat_client import Client
from .invoices.simple import make_invoice, make_line, simple_pdf
from .queueing.books import BUYER, GOODS, SUPPLIERS, new_company

File = tuple[str, bytes]
# For a scanned page, in CPU seconds.
TARGET = 4
LOGIN = "accountant"
_numbers = count(50_000, 137)


def _pdf(lines: int = 3) -> bytes:
    number = next(_numbers)
    items = [make_line(GOODS[line % len(GOODS)], 1, number % 9000 + 100 * line, 27) for line in range(lines)]
    parties: dict[str, Any] = {"supplier": SUPPLIERS[number % 19], "buyer": BUYER}
    return simple_pdf(make_invoice(items, number=f"SZ-{number}", currency="HUF", **parties), "hu")


def _scan(pdfs: list[bytes]) -> bytes:
    first, *rest = (
        page.render(200 / 72, grayscale=True).to_pil() for pdf in pdfs for page in pypdfium2.PdfDocument(pdf)
    )
    first.save(file := io.BytesIO(), "PDF", save_all=True, append_images=rest, resolution=200)
    return file.getvalue()


def large_files(size: int = 50) -> Iterator[File]:
    """PDFs of 24 MB."""
    for index in range(size):
        pdf = pypdfium2.PdfDocument(_pdf())
        pdf.new_attachment("artwork.bin").set_data(random.Random(index).randbytes(24 * 2**20))
        pdf.save(file := io.BytesIO())
        yield f"{index}.pdf", file.getvalue()


def scans(size: int = 49) -> Iterator[File]:
    """And an e-invoice of none of them, so that all must be read before any draft is made."""
    yield from ((f"{index}.pdf", _scan([_pdf()])) for index in range(size))
    summary = "<osszegek><totalossz><netto>100</netto><afa>0</afa><brutto>100</brutto></totalossz></osszegek>"
    head = "<alap><szamlaszam>E-1</szamlaszam><kelt>2026-03-16</kelt></alap>"
    yield "other.xml", f'<szamla xmlns="http://www.szamlazz.hu/szamla">{head}{summary}</szamla>'.encode()


def long_scan(size: int = 200) -> Iterator[File]:
    """With an invoice on each page."""
    yield "month.pdf", _scan([_pdf() for _page in range(size)])


def full_zip(size: int = 200) -> Iterator[File]:
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for index in range(size):
            archive.writestr(f"{index}.pdf", _pdf())
    yield "month.zip", file.getvalue()


def many_lines(size: int = 2000) -> Iterator[File]:
    yield "long.pdf", _pdf(size)


CASES: dict[str, Callable[..., Iterator[File]]] = {
    case.__name__: case for case in (large_files, scans, long_scan, full_zip, many_lines)
}


def main(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="./dev bench documents", description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE[=SIZE]", help=f"of {', '.join(CASES)}. All take half an hour")
    cases = parser.parse_args(arguments).cases or list(CASES)
    with committed_environment() as env:
        company = new_company(env)
        groups = {compat.USER_GROUPS: env.ref("ai_skills.group_ai_accountant").ids}
        values = {"name": LOGIN, "login": LOGIN, "password": LOGIN, "company_id": company, "company_ids": [company]}
        env["res.users"].with_context(no_reset_password=True).create({**values, **groups})
    report: dict[str, Any] = {}
    with odoo_server("--workers=1") as server:
        for name, _equals, size in (case.partition("=") for case in cases):
            report[name] = _dropped(server, CASES[name](*map(int, filter(None, [size]))))
            print(name, report[name], flush=True)
    pages = [one["reader_cpu_s"] / one["bills"] for name, one in report.items() if "scan" in name and one["bills"]]
    return {**report, "to_limit": round(max(pages) / TARGET, 2) if pages else None}


def _dropped(server: Server, files: Iterator[File]) -> dict[str, Any]:
    client = Client(server.url, LOGIN)
    conversation = client.call("ai.conversation", "create", {})
    token = client.http.get(f"{server.url}/odoo").text.partition('csrf_token: "')[2].partition('"')[0]
    address = f"{server.url}/ai_skills/chat/{conversation}/upload"
    ids = [client.http.post(address, {"csrf_token": token}, files={"file": file}).json()["id"] for file in files]
    started, usage = time.monotonic(), _Usage(psutil.Process(server.process.pid))
    turn = client.call(
        "ai.conversation", "send_message", [conversation], skill="vendor_bill_from_documents", file_ids=ids
    )["turn"]
    while turn["is_open"]:
        for _look in range(10):
            time.sleep(0.5)
            usage.look()
        [turn] = client.call("ai.conversation", "get_turns", [conversation], [turn["id"]])
    with committed_environment() as env:
        stored = env["ai.turn"].browse(turn["id"])
        outcomes, faults = Counter(card["outcome"] for card in stored.cards or []), stored.run_id.fault_count
    result = {"state": turn["state"], "bills": outcomes.total(), **outcomes, "workers_lost": faults}
    return {**result, "seconds": round(time.monotonic() - started), **usage.figures()}


class _Usage:
    """The most memory of Odoo's workers and of their child processes that read documents, and the readers' CPU time."""

    def __init__(self, server: psutil.Process) -> None:
        self.server, self.megabytes, self.seconds = server, {"odoo": 0, "reader": 0}, dict[int, float]()
        self.look()
        self.before = sum(self.seconds.values())

    def look(self) -> None:
        for process in self.server.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                kind = "odoo" if process.ppid() == self.server.pid else "reader"
                self.megabytes[kind] = max(self.megabytes[kind], process.memory_info().rss // 2**20)
                if kind == "reader":
                    self.seconds[process.pid] = sum(process.cpu_times()[:2])

    def figures(self) -> dict[str, float]:
        memory = {f"{kind}_mb": megabytes for kind, megabytes in self.megabytes.items()}
        return {**memory, "reader_cpu_s": round(sum(self.seconds.values()) - self.before, 1)}
