"""Take the files out of a zip or a saved mail."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from email import policy
from email.message import EmailMessage
from email.parser import BytesParser
from html import unescape
from importlib.util import find_spec
from pathlib import PurePosixPath
from typing import NamedTuple

from .limits import MAX_BYTES, MAX_MEGABYTES, MAX_PACKED_FILES, MAX_UNPACKED_MEGABYTES
from .values import Problem, Unreadable

_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_MAIL_HEADERS = re.compile(rb"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*){3}")
_SENDER = re.compile(rb"(?im)^from:")
# Word's, Excel's and LibreOffice's files are zips too.
_OFFICE_PARTS = {"[Content_Types].xml", "content.xml"}
_WRAPPING = re.compile(
    r"(?i)(?:^|/)(?:__MACOSX/|META-INF/|\._|\.DS_Store$|thumbs\.db$|desktop\.ini$|manifest\.xml$|mimetype$)"
)
_LINK = re.compile(r"(?:https?://)[^\s<>\"']{4,500}")
_ANCHOR = re.compile(r"(?i)<a\s[^>]{0,500}?href=[\"']?(https?://[^\s<>\"']{4,500})")
_SPEAKS_OF_INVOICE = re.compile(r"(?i)sz[aá]ml[aá]|invoice|rechnung|fa[ckt]+[uú]r|factuur|\bbill\b|receipt")
_MAX_LINKS, _MAX_MAIL_TEXT = 3, 200_000
# The streams of an Outlook message: an attachment's content, its long and short names, and the text of the mail.
_CONTENT, _NAMES, _TEXT = (
    "__substg1.0_37010102",
    ("3707001F", "3704001F", "3707001E", "3704001E"),
    "__substg1.0_1000001F",
)


class File(NamedTuple):
    name: str
    data: bytes


class Unpacked(NamedTuple):
    # Each is unpacked when it is reached, which may raise `Unreadable`.
    files: Iterator[File]
    # Where a mail says that its invoice may be fetched.
    links: tuple[str, ...] = ()
    is_mail: bool = False


class UnpackQuota:
    """What one container, with all those inside it, may still unpack."""

    def __init__(self) -> None:
        self.files, self.bytes = MAX_PACKED_FILES, MAX_UNPACKED_MEGABYTES * 2**20

    def take(self, files: int, size: int) -> None:
        self.files, self.bytes = self.files - files, self.bytes - size
        if self.files < 0:
            raise Unreadable(Problem("too_many_packed", {"limit": str(MAX_PACKED_FILES)}))
        if self.bytes < 0:
            raise Unreadable(Problem("too_much_packed", {"limit": str(MAX_UNPACKED_MEGABYTES)}))


def unpack(file: File, quota: UnpackQuota) -> Unpacked | None:
    """Return what a container holds, or None for any other file."""
    if file.data.startswith(b"PK\x03\x04"):
        return _zip(file.data, quota)
    if file.data.startswith(_OLE) and file.name.lower().endswith(".msg") and find_spec("olefile"):
        return _outlook_mail(file.data, quota)
    opening = file.data[:20_000].removeprefix(b"\xef\xbb\xbf")
    if file.name.lower().endswith(".eml") or (_MAIL_HEADERS.match(opening) and _SENDER.search(opening)):
        return _mail(file.data.removeprefix(b"\xef\xbb\xbf"), quota)
    return None


def invoice_links(text: str, is_html: bool = False) -> tuple[str, ...]:
    """Return the first links of a mail that speaks of an invoice. They are only ever shown."""
    text = text[:_MAX_MAIL_TEXT]
    if not _SPEAKS_OF_INVOICE.search(text):
        return ()
    links = [unescape(link) for link in _ANCHOR.findall(text)] if is_html else []
    links = links or [link.rstrip(".,;)") for link in _LINK.findall(re.sub(r"<[a-zA-Z!][^<>\s:]*\s[^<>]*>", " ", text))]
    return tuple(sorted(dict.fromkeys(links), key=lambda link: not _SPEAKS_OF_INVOICE.search(link))[:_MAX_LINKS])


def _zip(data: bytes, quota: UnpackQuota) -> Unpacked | None:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Unreadable(Problem("broken_file")) from error
    if _OFFICE_PARTS.intersection(archive.namelist()):
        return None
    entries = [
        one for one in archive.infolist() if one.file_size and not _WRAPPING.search(one.filename.removeprefix("./"))
    ]
    quota.take(len(entries), sum(entry.file_size for entry in entries))
    for entry in entries:
        if entry.flag_bits & 1:
            raise Unreadable(Problem("password_protected"))
        if entry.file_size > MAX_BYTES:
            raise Unreadable(Problem("file_too_large", {"limit": str(MAX_MEGABYTES)}))
        # Python can bound the memory of these two methods alone.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return None
    return Unpacked(_unzipped(archive, entry) for entry in entries)


def _unzipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> File:
    try:
        with archive.open(entry) as file:
            return File(_plain_name(entry.filename), file.read(entry.file_size))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise Unreadable(Problem("broken_file")) from error


def _mail(data: bytes, quota: UnpackQuota) -> Unpacked:
    # The parser would take minutes over a mail of nothing but parts.
    if data.count(b"\n--") > 20 * MAX_PACKED_FILES:
        raise Unreadable(Problem("too_many_packed", {"limit": str(MAX_PACKED_FILES)}))
    files = []
    links: list[str] = []
    try:
        message = BytesParser(EmailMessage, policy=policy.default).parsebytes(data)
        # This walks through forwarded mails too.
        for part in message.walk():
            content, name = part.get_payload(decode=True), part.get_filename()
            if not isinstance(content, bytes):
                continue
            if not name and part.get_content_type() in ("text/plain", "text/html"):
                text = f"{message['subject'] or ''}\n{content.decode(errors='replace')}"
                links += invoice_links(text, is_html=part.get_content_subtype() == "html")
            else:
                files.append(File(_plain_name(name or f"attachment.{part.get_content_subtype()}"), content))
    except Exception as error:  # The parser raises errors of every type on a damaged header.
        raise Unreadable(Problem("broken_file")) from error
    quota.take(len(files), sum(len(file.data) for file in files))
    return Unpacked(iter(files), tuple(dict.fromkeys(links))[:_MAX_LINKS], is_mail=True)


def _outlook_mail(data: bytes, quota: UnpackQuota) -> Unpacked:
    import olefile

    files = []
    try:
        with olefile.OleFileIO(io.BytesIO(data)) as mail:
            folders = [path[:-1] for path in mail.listdir() if path[-1] == _CONTENT]
            quota.take(len(folders), sum(mail.get_size([*folder, _CONTENT]) for folder in folders))
            for folder in folders:
                paths = filter(mail.exists, ([*folder, f"__substg1.0_{name}"] for name in _NAMES))
                names = (
                    mail.openstream(at).read().decode("utf-16-le" if at[-1][-1] == "F" else "latin-1") for at in paths
                )
                files.append(File(_plain_name(next(names, "")), mail.openstream([*folder, _CONTENT]).read()))
            text = mail.openstream(_TEXT).read().decode("utf-16-le", errors="replace") if mail.exists(_TEXT) else ""
    except Unreadable:
        raise
    except Exception as error:  # As any decoder, on a damaged file.
        raise Unreadable(Problem("broken_file")) from error
    return Unpacked(iter(files), invoice_links(text), is_mail=True)


def _plain_name(path: str) -> str:
    name = PurePosixPath(path.replace("\\", "/")).name
    return "".join(filter(str.isprintable, name))[-150:] or "attachment"
