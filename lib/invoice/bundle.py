"""Open one bill's files as documents. This is the slow part of reading, and needs nothing from the books."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

from .containers import File, Unpacked, UnpackQuota, unpack
from .document import Document
from .einvoice.formats import EInvoices, is_einvoice, read_einvoices
from .extraction import Effort, Kind, pages_of
from .identifiers import find_bank_accounts, find_tax_numbers
from .limits import LOGO_BYTES, MAX_BYTES, MAX_CHARACTERS, MAX_EINVOICES, MAX_FILES, MAX_MEGABYTES, MAX_NESTING
from .page import letters_and_digits
from .values import Invoice, Party, Problem, Unreadable

__all__ = ["Bundle", "Document", "File", "bundle_of", "open_file", "open_files"]

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|II[*+]\x00|MM\x00[*+]|RIFF....WEBP|GIF8[79]a|....ftyp(?:hei[cxms]|mif1)", re.DOTALL
)
_XML_OPENING = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\x00]*<")
PAGE_SUFFIXES = (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".gif", ".heic", ".heif")
XML_SUFFIXES = (".xml", ".isdoc", ".xsig")
CONTAINER_SUFFIXES = (".zip", ".isdocx", ".eml", ".msg")
# An invoice may come in these too, so they are named as not read.
_OTHER_SUFFIXES = (
    *(".es3", ".p7m", ".rar", ".7z", ".gz", ".tgz", ".tar", ".dat", ".avif", ".bmp", ".xps", ".edi", ".htm", ".html"),
    *(".doc", ".docx", ".odt", ".rtf", ".pages", ".xls", ".xlsx", ".ods"),
)

Opened = tuple[File, Document]


@dataclass(frozen=True)
class Bundle:
    """Holds no file's bytes, and reading doesn't change it, so it may be cached."""

    documents: Sequence[Document] = ()

    @property
    def is_empty(self) -> bool:
        """No file is a document, not even a broken one."""
        return not self.documents

    @property
    def problems(self) -> list[Problem]:
        """Of the files that could not be read."""
        return [document.problem for document in self.documents if document.problem]

    @cached_property
    def text(self) -> str:
        parts = (part for document in self.documents for part in (document.printed_text, document.xml_text))
        return "\n\n".join(filter(None, parts))

    @cached_property
    def fingerprint(self) -> str:
        """The same for files that print the same words, however they were saved. Empty where there are none."""
        words = sorted(
            filter(None, map(letters_and_digits, (self._printed_text.strip() or self.text).casefold().split()))
        )
        return hashlib.sha256(" ".join(words).encode()).hexdigest() if words else ""

    @cached_property
    def tax_numbers(self) -> list[str]:
        """Every one mentioned, whoever's it is."""
        parties = [party for invoice in self._invoices for party in (invoice.supplier, invoice.buyer)]
        stated = [number for party in parties for number in party.tax_numbers]
        return list(dict.fromkeys(stated + find_tax_numbers(self._printed_text)))

    @cached_property
    def bank_accounts(self) -> list[str]:
        """Every one mentioned, whoever's it is."""
        stated = [account for invoice in self._invoices for account in invoice.bank_accounts]
        return list(dict.fromkeys(stated + find_bank_accounts(self._printed_text)))

    @property
    def supplier(self) -> Party | None:
        """As an e-invoice states it."""
        return next((invoice.supplier for invoice in self._invoices), None)

    @property
    def _invoices(self) -> list[Invoice]:
        return [invoice for document in self.documents for invoice in document.invoices]

    @property
    def _printed_text(self) -> str:
        return "\n".join(document.printed_text for document in self.documents)


def open_files(files: Sequence[File], effort: Effort | None = None) -> Bundle:
    """A file's content decides its type. A bad file gives a document with a problem, never an exception."""
    distinct, effort = list({file.data: file for file in reversed(files)}.values())[::-1], effort or Effort()
    if len(distinct) > MAX_FILES:
        return Bundle([Document("", problem=Problem("too_many_files", {"limit": str(MAX_FILES)}))])
    has_document = any(
        kind_of(file) == "pdf" or (not kind_of(file) and (is_document(file.name) or is_einvoice(file.data)))
        for file in distinct
    )
    return bundle_of(document for file in distinct for _file, document in open_file(file, effort, has_document))


def is_document(name: str) -> bool:
    """Whether small pictures beside a file of this name are logos."""
    return name.lower().endswith((".pdf", *XML_SUFFIXES, *CONTAINER_SUFFIXES))


def bundle_of(documents: Iterable[Document]) -> Bundle:
    """Keep a file once, though it came both loose and packed, and stop when the text is past its limit."""
    kept: dict[str, Document] = {}
    room = MAX_CHARACTERS
    for document in documents:
        if document.checksum not in kept or not document.is_packed:
            room -= len(document.xml_text) + sum(len(word.text) + 1 for page in document.pages for word in page.words)
            kept[document.checksum] = document
        if room < 0:
            return Bundle([Document(document.name, problem=Problem("too_much_text", {"file": document.name}))])
    return Bundle(list(kept.values()))


def open_file(file: File, effort: Effort, beside_document: bool) -> Iterator[Opened]:
    """Yield the documents in an attached file, each with the file that holds just it."""
    source = _checksum(file)
    for inner, document in _Opener(effort).open(file, beside_document, depth=0):
        checksum = source if inner is file else _checksum(inner)
        yield inner, replace(document, checksum=checksum, source=source)


class _Opener:
    def __init__(self, effort: Effort) -> None:
        self.effort, self.quota = effort, UnpackQuota()

    def open(self, file: File, beside_document: bool, depth: int) -> Iterator[Opened]:
        try:
            if len(file.data) > MAX_BYTES:
                raise Unreadable(Problem("file_too_large", {"limit": str(MAX_MEGABYTES)}))
            if depth > MAX_NESTING:
                raise Unreadable(Problem("packed_too_deep", {"limit": str(MAX_NESTING)}))
            if unpacked := unpack(file, self.quota):
                yield from self._members(file, unpacked, depth)
            elif kind := kind_of(file):
                yield from self._pages(file, "side_picture" if kind == "picture" and beside_document else kind, depth)
            else:
                yield from self._xml(file, depth)
        except Unreadable as error:
            yield file, _failed(file, error.problem)

    def _members(self, container: File, unpacked: Unpacked, depth: int) -> Iterator[Opened]:
        self.effort, is_empty = replace(self.effort, keeps_all=True), True
        for member in unpacked.files:
            for file, document in self.open(member, unpacked.is_mail, depth + 1):
                is_empty = False
                yield file, replace(document, is_packed=True)
        if is_empty and unpacked.links:
            raise Unreadable(Problem("link_only", {"links": " ".join(unpacked.links)}))
        if is_empty:
            raise Unreadable(Problem("empty_container"))

    def _pages(self, file: File, kind: Kind, depth: int) -> Iterator[Opened]:
        extracted = pages_of(kind, file.data, self.effort)
        embedded = [File(*one) for one in extracted.files]
        xmls = [one for one in embedded if kind_of(one) != "pdf"]
        if len(xmls) > MAX_EINVOICES:
            raise Unreadable(Problem("several_invoices"))
        found: list[EInvoices] = []
        problem, has_words = extracted.problem, any(page.words for page in extracted.pages)
        for xml in xmls:
            try:
                found += filter(None, [read_einvoices(xml.data)])
            except Unreadable as error:
                # The page, where it has text, is checked on its own.
                problem = problem if has_words else error.problem
        readings = [reading for each in found for reading in each.readings]
        if kind != "pdf" and not extracted.pages:
            is_logo = not problem or (
                kind == "side_picture" and len(file.data) <= LOGO_BYTES and problem.code == "broken_file"
            )
            if is_logo:
                return
        if not (problem or readings or has_words):
            problem = Problem("no_text")
        text = "\n\n".join(each.text for each in found)
        yield (
            file,
            Document(
                file.name, extracted.pages, readings, text, problem and _naming(file, problem), extracted.text_layer
            ),
        )
        yield from self._enclosures(file, [one for one in embedded if one not in xmls], depth)

    def _xml(self, file: File, depth: int) -> Iterator[Opened]:
        name = file.name.lower()
        if name.endswith(XML_SUFFIXES) or _XML_OPENING.match(file.data[:1024]):
            try:
                found = read_einvoices(file.data)
            except Unreadable as error:
                # A note or a web page may open with a bracket too.
                if name.endswith(XML_SUFFIXES) or error.problem.code != "broken_xml" or is_einvoice(file.data):
                    raise
                found = None
            if found:
                pdfs = [File(f"{PurePath(file.name).stem}.pdf", data) for data in found.pdfs]
                yield file, Document(file.name, einvoices=found.readings, xml_text=found.text)
                # The XML stands without a damaged enclosure.
                yield from (one for one in self._enclosures(file, pdfs, depth) if not one[1].problem)
                return
        if name.endswith(".pdf"):
            raise Unreadable(Problem("broken_file"))
        if name.endswith((*XML_SUFFIXES, *CONTAINER_SUFFIXES, ".heic", ".heif", *_OTHER_SUFFIXES)):
            raise Unreadable(Problem("unknown_format"))

    def _enclosures(self, holder: File, files: list[File], depth: int) -> Iterator[Opened]:
        """A PDF inside a document may be its picture, a delivery note or another invoice, like one beside it."""
        self.quota.take(len(files), sum(len(file.data) for file in files))
        for name, data in files:
            enclosure = File(name if name.lower().endswith(".pdf") else f"{name}.pdf", data)
            for file, document in self.open(enclosure, True, depth + 1):
                yield file, replace(document, enclosed_in=document.enclosed_in or _checksum(holder))


def kind_of(file: File) -> Kind | None:
    if _PICTURE.match(file.data):
        return "picture"
    return "pdf" if b"%PDF-" in file.data[:1024] and not file.data.startswith(b"PK") else None


def _checksum(file: File) -> str:
    """As Odoo's attachments have it."""
    return hashlib.sha1(file.data, usedforsecurity=False).hexdigest()


def _failed(file: File, problem: Problem) -> Document:
    return Document(file.name, problem=_naming(file, problem))


def _naming(file: File, problem: Problem) -> Problem:
    return Problem(problem.code, {**problem.details, "file": file.name})
