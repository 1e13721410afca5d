"""NAV's two queries on loopback, written from its specification. It checks the user and the signature by itself."""

import base64
import gzip
import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from lxml import etree
from lxml.builder import ElementMaker
from requests import Response, Session

from odoo.addons.l10n_hu_edi.models.l10n_hu_edi_connection import L10nHuEdiConnection

from ...models.features.nav_import import connection
from .reports import Report

# As `l10n_hu_edi` keeps them on the company.
TECHNICAL_USER = {
    "l10n_hu_edi_server_mode": "production",
    "l10n_hu_edi_username": "madeupuser12345",
    "l10n_hu_edi_password": "made-up password",
    "l10n_hu_edi_signature_key": "ab-0000-made-up-signature-key",
    "l10n_hu_edi_replacement_key": "madeupreplacekey",
}
# For each kind of fault, the status and NAV's error code. Those without a code come from the network in front of it.
FAULTS = {
    "maintenance": (503, "MAINTENANCE_MODE"),
    "failed": (500, "OPERATION_FAILED"),
    "rate": (429, ""),
    "cut": (0, ""),
}
_LISTED_IN_ORDER = (
    *("invoiceNumber", "batchIndex", "invoiceOperation", "invoiceCategory", "invoiceIssueDate", "supplierTaxNumber"),
    *("supplierGroupMemberTaxNumber", "supplierName", "customerGroupMemberTaxNumber", "currency", "invoiceNetAmount"),
    *("invoiceVatAmount", "insDate", "completenessIndicator"),
)
_API, _COMMON = "http://schemas.nav.gov.hu/OSA/3.0/api", "http://schemas.nav.gov.hu/NTCA/1.0/common"
_api = ElementMaker(namespace=_API, nsmap={None: _API, "ns2": _COMMON})
_common = ElementMaker(namespace=_COMMON, nsmap={"ns2": _COMMON})


class Refused(Exception):
    """Its arguments are the status and the error code."""


class FakeNav(ThreadingHTTPServer):
    def __init__(self, taxpayer: str) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.taxpayer, self.page_size = taxpayer[:8], 100
        self.reports: list[Report] = []
        self.requests: list[etree._Element] = []
        # Names the fault, if any, that a request meets.
        self.fault: Callable[[etree._Element], str | None] = lambda request: None
        self._request_ids: set[str] = set()

    def answer(self, operation: str, request: etree._Element) -> etree._Element:
        self.requests.append(request)
        if fault := self.fault(request):
            raise Refused(*FAULTS[fault])
        self._check_user(request)
        name = etree.QName(request).localname
        if name.lower() != f"{operation.lower()}request" or _text(request, "invoiceDirection") != "INBOUND":
            raise Refused(400, "INVALID_REQUEST")
        results = {"queryInvoiceDigest": self._list, "queryInvoiceData": self._data}[operation](request)
        return _api(name.replace("Request", "Response"), *_head(request, "OK"), *results)

    def _check_user(self, request: etree._Element) -> None:
        user, request_id = TECHNICAL_USER, _text(request, "requestId")
        password = hashlib.sha512(user["l10n_hu_edi_password"].encode()).hexdigest().upper()
        given = [_text(request, name) for name in ("login", "passwordHash", "taxNumber")]
        if given != [user["l10n_hu_edi_username"], password, self.taxpayer]:
            raise Refused(401, "INVALID_SECURITY_USER")
        signed = request_id + re.sub(r"\D", "", _text(request, "timestamp"))[:14] + user["l10n_hu_edi_signature_key"]
        if _text(request, "requestSignature") != hashlib.sha3_512(signed.encode()).hexdigest().upper():
            raise Refused(400, "INVALID_REQUEST_SIGNATURE")
        if request_id in self._request_ids:
            raise Refused(400, "REQUEST_ID_NOT_UNIQUE")
        self._request_ids.add(request_id)

    def _list(self, request: etree._Element) -> list[etree._Element]:
        start, end = (datetime.fromisoformat(_text(request, f"dateTime{name}")[:-1]) for name in ("From", "To"))
        if not start <= end <= start + timedelta(days=35):
            raise Refused(400, "BAD_QUERY_PARAM_OVERLAP" if end < start else "BAD_QUERY_PARAM_RANGE_EXCEEDED")
        found, page = [one for one in self.reports if start <= one.reported <= end], int(_text(request, "page"))
        return [
            list_page(found[(page - 1) * self.page_size :][: self.page_size], page, -(-len(found) // self.page_size))
        ]

    def _data(self, request: etree._Element) -> list[etree._Element]:
        named = (_text(request, "invoiceNumber"), _text(request, "supplierTaxNumber"))
        index = int(_text(request, "batchIndex") or 0)
        found = [one for one in self.reports if (one.number, one.supplier, one.batch_index) == (*named, index)]
        if len(found) > 1:
            raise Refused(400, "MULTIPLE_QUERY_RESULT_FOUND")
        return [
            _api.invoiceDataResult(
                _api.invoiceData(base64.b64encode(gzip.compress(one.data) if one.is_compressed else one.data).decode()),
                _api.auditData(
                    _api.insdate(_timestamp(one.reported)),
                    _api.insCusUser("vendorsuser1234"),
                    _api.source("MGM"),
                    _api.originalRequestVersion("3.0"),
                ),
                _api.compressedContentIndicator(str(one.is_compressed).lower()),
            )
            for one in found
        ]


def list_page(reports: list[Report], page: int = 1, page_count: int = 1) -> etree._Element:
    entries = []
    for one in reports:
        tags = {"invoiceNumber": one.number, "supplierTaxNumber": one.supplier, "insDate": _timestamp(one.reported)}
        tags.update(one.listed, batchIndex=str(one.batch_index or ""))
        entries.append(_api.invoiceDigest(*(_api(name, tags[name]) for name in _LISTED_IN_ORDER if tags.get(name))))
    return _api.invoiceDigestResult(_api.currentPage(str(page)), _api.availablePage(str(page_count)), *entries)


class _Handler(BaseHTTPRequestHandler):
    server: FakeNav

    def do_POST(self) -> None:
        request = etree.fromstring(self.rfile.read(int(self.headers["Content-Length"])))
        try:
            status, body = (
                200,
                etree.tostring(self.server.answer(self.path.rpartition("/")[2], request), encoding="UTF-8"),
            )
        except Refused as refused:
            status, code = refused.args
            error = _api.GeneralErrorResponse(
                *_head(request, "ERROR", _common.errorCode(code), _common.message("Hiba"))
            )
            body = etree.tostring(error) if code else b"<html><body><h1>Too Many Requests</h1></body></html>"
        if status:
            self.send_response(status)
            self.send_header("Content-Type", "application/xml;charset=UTF-8")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_args: Any) -> None:
        """Keep quiet."""


def _text(request: etree._Element, name: str) -> str:
    return str(request.findtext(f".//{{*}}{name}", ""))


def _head(request: etree._Element, outcome: str, *error: etree._Element) -> list[etree._Element]:
    header, software = (request.find(f"{{*}}{name}").__copy__() for name in ("header", "software"))
    return [header, _common.result(_common.funcCode(outcome), *error), software]


def _timestamp(time: datetime) -> str:
    return f"{time.isoformat(timespec='milliseconds')}Z"


class _LoopbackSession(Session):
    """Keeps only the path of an address, so that no request ever names another host."""

    def __init__(self, port: int) -> None:
        super().__init__()
        self.port, self.trust_env = port, False

    def request(self, method: Any, url: Any, *args: Any, **kwargs: Any) -> Response:
        return super().request(method, f"http://127.0.0.1:{self.port}{urlsplit(url).path}", *args, **kwargs)


@contextmanager
def sent_to(port: int) -> Iterator[None]:
    """Lead all that `l10n_hu_edi` sends to this port on loopback, and drop the pause between requests."""
    set_up = L10nHuEdiConnection.__init__

    def connect(edi: Any, env: Any) -> None:
        set_up(edi, env)
        edi.session = _LoopbackSession(port)

    with patch.object(L10nHuEdiConnection, "__init__", connect), patch.object(connection, "PAUSE_SECONDS", 0):
        yield


@contextmanager
def running_nav(taxpayer: str) -> Iterator[FakeNav]:
    with FakeNav(taxpayer) as nav, sent_to(nav.server_port):
        Thread(target=nav.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield nav
        finally:
            nav.shutdown()
