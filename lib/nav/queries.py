"""The requests, in the order of invoiceApi.xsd."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from lxml import etree
from lxml.builder import ElementMaker

API, COMMON = "http://schemas.nav.gov.hu/OSA/3.0/api", "http://schemas.nav.gov.hu/NTCA/1.0/common"
# NAV lists no longer a period at once.
MAX_WINDOW_DAYS = 35
_SOFTWARE = ("Id", "Name", "Operation", "MainVersion", "DevName", "DevContact", "DevCountryCode", "DevTaxNumber")

_api = ElementMaker(namespace=API, nsmap={None: API, "common": COMMON})
_common = ElementMaker(namespace=COMMON, nsmap={"common": COMMON})


class Query(NamedTuple):
    operation: str
    parameters: list[etree._Element]

    def signed(self, header: Mapping[str, str]) -> bytes:
        """Return the request's body. `header` holds the values of the user, software and header tags, by name."""
        root = _api(
            f"{self.operation[0].upper()}{self.operation[1:]}Request",
            _common.header(
                _common.requestId(header["requestId"]),
                _common.timestamp(header["timestamp"]),
                _common.requestVersion("3.0"),
                _common.headerVersion("1.0"),
            ),
            _common.user(
                _common.login(header["login"]),
                _common.passwordHash(header["passwordHash"], cryptoType="SHA-512"),
                _common.taxNumber(header["taxNumber"]),
                _common.requestSignature(header["requestSignature"], cryptoType="SHA3-512"),
            ),
            _api.software(*(_api(f"software{name}", header[f"software{name}"]) for name in _SOFTWARE)),
            *self.parameters,
        )
        return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8"))


def list_query(start: datetime, end: datetime, page: int) -> Query:
    """Ask for the invoices that reached NAV between two times in UTC. By issue date, a late report would be missed."""
    period = _api.insDate(_api.dateTimeFrom(_timestamp(start)), _api.dateTimeTo(_timestamp(end)))
    parameters = _api.invoiceQueryParams(_api.mandatoryQueryParams(period))
    return Query("queryInvoiceDigest", [_api.page(str(page)), _api.invoiceDirection("INBOUND"), parameters])


def data_query(supplier: str, number: str, batch_index: int) -> Query:
    """Ask for one invoice. `batch_index` is 0 unless it is a part of a batch correction."""
    part = [_api.batchIndex(str(batch_index))] if batch_index else []
    named = [_api.invoiceNumber(number), _api.invoiceDirection("INBOUND"), *part, _api.supplierTaxNumber(supplier)]
    return Query("queryInvoiceData", [_api.invoiceNumberQuery(*named)])


def _timestamp(time: datetime) -> str:
    return f"{time.isoformat(timespec='milliseconds')}Z"
