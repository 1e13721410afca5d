"""Messages between the server and its worker: a JSON header and byte strings. Nothing in one is ever executed."""

import json
import os
import select
import struct
import time
from array import array
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from ..limits import MAX_BYTES
from ..page import Page, Straightening, Word
from ..values import Problem

_LENGTH = struct.Struct("!I")
_LONGEST_MESSAGE = 3 * MAX_BYTES

Message = tuple[dict[str, Any], list[bytes]]
# Why a page needs OCR: it is a picture, a picture that a scanner has read already, or text with pictures of words.
Need = Literal["scan", "scanner_text", "pictured_words"]


class Job(NamedTuple):
    """What the worker is to do with a file.

    open: give its own text and embedded files, and name the pages that need OCR.
    ocr: recognise the one page named. ocr_pictures: only the pictures of words on it.
    cut: give a file of the pages named. cut_with_xml: keep the embedded e-invoice in it.
    show: give a JPEG of the one page named, straightened as its words were.
    """

    action: Literal["open", "ocr", "ocr_pictures", "cut", "cut_with_xml", "show"]
    kind: Literal["pdf", "picture", "side_picture"]
    pages: Sequence[int] = ()
    straightening: Sequence[float] = ()


class Contents(NamedTuple):
    """What a PDF or a picture holds."""

    pages: Sequence[Page] = ()
    # Embedded files, or the one that was made: each one's name and content.
    files: Sequence[tuple[str, bytes]] = ()
    problem: Problem | None = None
    needs: Sequence[tuple[int, Need]] = ()


def send(pipe: int, message: Message, deadline: float) -> None:
    """The pipe must be non-blocking for the deadline to hold."""
    body = packed(message)
    for rest in (memoryview(_LENGTH.pack(len(body))), memoryview(body)):
        done = 0
        while done < len(rest):
            wait_for(pipe, select.POLLOUT, deadline)
            done += os.write(pipe, rest[done:])


def receive(pipe: int, deadline: float) -> Message:
    (length,) = _LENGTH.unpack(_read(pipe, _LENGTH.size, deadline))
    if length > _LONGEST_MESSAGE:
        raise ValueError("Message too long")
    return unpacked(_read(pipe, length, deadline))


def packed(message: Message) -> bytes:
    header, blobs = message
    return b"".join(
        piece for part in (json.dumps(header).encode(), *blobs) for piece in (_LENGTH.pack(len(part)), part)
    )


def unpacked(body: bytes) -> Message:
    parts, offset = [], 0
    while offset < len(body):
        start = offset + _LENGTH.size
        offset = start + int.from_bytes(body[offset:start], "big")
        parts.append(body[start:offset])
    return json.loads(parts[0]), parts[1:]


def wait_for(pipe: int, event: int, deadline: float) -> None:
    # select() fails on the high descriptor numbers that a busy server has.
    poller = select.poll()
    poller.register(pipe, event)
    if not poller.poll(max(0.0, deadline - time.monotonic()) * 1000):
        raise TimeoutError


def encode(contents: Contents) -> Message:
    header = {
        "pages": [
            {**page._asdict(), "words": [word.text for word in page.words], "doubtful": list(page.doubtful)}
            for page in contents.pages
        ],
        "names": [name for name, _data in contents.files],
        "problem": contents.problem and [contents.problem.code, contents.problem.details],
        "needs": contents.needs,
    }
    places = [array("d", [side for word in page.words for side in word[1:]]).tobytes() for page in contents.pages]
    return header, [*places, *(data for _name, data in contents.files)]


def decode(message: Message) -> Contents:
    header, blobs = message
    pages = []
    for values, blob in zip(header["pages"], blobs, strict=False):
        sides, page = array("d", blob), Page(**values)
        words = map(Word._make, zip(values["words"], sides[::4], sides[1::4], sides[2::4], sides[3::4], strict=True))
        marks: dict[str, Any] = {"codes": tuple(page.codes), "stamps": tuple(page.stamps)}
        marks["straightening"] = Straightening(*page.straightening)
        pages.append(page._replace(words=list(words), doubtful=frozenset(page.doubtful), **marks))
    files = list(zip(header["names"], blobs[len(pages) :], strict=True))
    needs = [(index, need) for index, need in header["needs"]]
    return Contents(pages, files, header["problem"] and Problem(*header["problem"]), needs)


def _read(pipe: int, length: int, deadline: float) -> bytes:
    chunks = []
    while length:
        wait_for(pipe, select.POLLIN, deadline)
        if not (chunk := os.read(pipe, min(length, 2**16))):
            raise EOFError
        chunks.append(chunk)
        length -= len(chunk)
    return b"".join(chunks)
