"""Chromium's only way out: SOCKS 5 (RFC 1928), over which it names the host of every connection."""

import socket

from ..filtering_proxy import FilteringProxy, Refused, hang_up
from .allowed_hosts import AllowedHosts

MAX_CONNECTIONS = 128
# From one request of Odoo's to the next.
MAX_BYTES = 200 * 2**20
MAX_REFUSALS = 200

_NO_AUTHENTICATION = b"\5\0"
_CONNECT_BY_NAME = b"\5\1\0\3"
_CONNECTED, _NOT_ALLOWED = (bytes([5, code, 0, 1, 0, 0, 0, 0, 0, 0]) for code in (0, 2))


class SocksProxy(FilteringProxy):
    def __init__(self, allowed_hosts: AllowedHosts) -> None:
        super().__init__(MAX_CONNECTIONS, MAX_BYTES)
        self.allowed_hosts = allowed_hosts
        self.refusals: dict[tuple[str, int], str] = {}
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        self._listen(self._listener)

    def renew(self, allowed_hosts: AllowedHosts) -> None:
        """A host that was taken off the list loses its open connections too."""
        with self._lock:
            if allowed_hosts != self.allowed_hosts:
                for connection in self._open - {self._listener}:
                    hang_up(connection)
            self.allowed_hosts, self.bytes_left, self.refusals = allowed_hosts, MAX_BYTES, {}

    def _answer(self, client: socket.socket) -> None:
        _read(client, _read(client, 2)[1])
        client.sendall(_NO_AUTHENTICATION)
        if _read(client, 4) != _CONNECT_BY_NAME:
            return
        name = _read(client, _read(client, 1)[0]).decode("latin-1").lower().removesuffix(".")
        port = int.from_bytes(_read(client, 2), "big")
        try:
            server = self._connect_to(name, self.allowed_hosts.addresses_of(name, port), port)
        except Refused as refusal:
            if len(self.refusals) < MAX_REFUSALS:
                self.refusals[name, port] = str(refusal)
            client.sendall(_NOT_ALLOWED)
            return
        try:
            client.sendall(_CONNECTED)
            self._tunnel(client, server)
        finally:
            self._drop(server)


def _read(client: socket.socket, count: int) -> bytes:
    data = client.recv(count, socket.MSG_WAITALL)
    if len(data) < count:
        raise ConnectionResetError
    return data
