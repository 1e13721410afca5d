"""Where the browser may connect."""

import ipaddress
import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from ... import addresses, http
from ...message import _lt
from ..filtering_proxy import Refused

WEB_PORTS = tuple(http.PORTS.values())
_NAME = re.compile(r"(?:[a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}")


def parse_hosts(text: str) -> list[str]:
    """Each as `name`, `name:port` or `*.name`, however it was pasted. A `ValueError` holds the word that is none."""
    hosts = []
    for word in addresses.listed_hosts(text):
        scheme, _, rest = word.partition("://") if "://" in word else ("https", "", word)
        below = "*." if rest.startswith("*.") else ""
        try:
            name, port = endpoint(f"{scheme}://{rest.removeprefix(below)}")
        except http.HttpError:
            raise ValueError(word) from None
        if not _NAME.fullmatch(name) or (below and "." not in name):
            raise ValueError(word)
        hosts.append(below + _entry(name, port))
    return list(dict.fromkeys(hosts))


def endpoint(url: str) -> tuple[str, int]:
    """Raises `HttpError` for anything but a web address."""
    parts = urlsplit(http.origin_of(url))
    return (parts.hostname or "").removesuffix("."), parts.port or http.PORTS[parts.scheme]


@dataclass(frozen=True)
class AllowedHosts:
    hosts: list[str]
    private_hosts: list[str]
    # Odoo's public address, and the ports that it listens on.
    own_url: str
    own_ports: list[int]

    def check_url(self, url: str) -> None:
        """Before anybody has approved it. So a name below a `*.` is not looked up, which could carry data out."""
        name, port = endpoint(url)
        if _entry(name, port) in self.hosts or not self._is_listed(name, port):
            self.addresses_of(name, port)

    def addresses_of(self, name: str, port: int) -> list[str]:
        if not self._is_listed(name, port):
            raise Refused(_lt("%(host)s is not among the browser's hosts.", host=_entry(name, port)))
        try:
            found = addresses.resolve(name, port, self.private_hosts)
        except addresses.AddressRefused as error:
            raise Refused(error.args[0]) from error
        if self._is_odoo(found, port):
            raise Refused(_lt("%(host)s is Odoo itself, which the browser never opens.", host=_entry(name, port)))
        return found

    def _is_listed(self, name: str, port: int) -> bool:
        entry = _entry(name, port)
        return any(entry.endswith(host[1:]) if host.startswith("*.") else entry == host for host in self.hosts)

    def _is_odoo(self, found: list[str], port: int) -> bool:
        """By address, since it can have other names."""
        own_name, own_port = endpoint(self.own_url)
        if port not in (*self.own_ports, *(WEB_PORTS if own_port in WEB_PORTS else [own_port])):
            return False
        own = []
        with suppress(addresses.AddressRefused):
            own = addresses.resolve(own_name, own_port, [own_name])
        return any(address in own or _is_this_machine(address) for address in found)


def _entry(name: str, port: int) -> str:
    return name if port in WEB_PORTS else f"{name}:{port}"


def _is_this_machine(text: str) -> bool:
    """Only an address of its own can be bound."""
    address = ipaddress.ip_address(text)
    with suppress(OSError), socket.socket(socket.AF_INET6 if address.version == 6 else socket.AF_INET) as probe:
        probe.bind((text, 0))
        return True
    return False
