"""A container's only way out: an HTTP proxy on a unix socket, for one job and its hosts."""

import re
import socket
from collections.abc import Sequence
from pathlib import Path

from ... import addresses
from ...message import _lt
from ..filtering_proxy import FilteringProxy, Refused, socket_address

HTTP_PORT, HTTPS_PORT = 80, 443
MAX_CONNECTIONS = 16
MAX_HEAD_BYTES = 16_384
MAX_REFUSALS = 10

_AUTHORITY = r"(?P<host>[A-Za-z0-9.-]{1,253})(?::(?P<port>[0-9]{1,5}))?"
_TUNNEL = re.compile(rf"CONNECT {_AUTHORITY} HTTP/1\.[01]")
_DOWNLOAD = re.compile(rf"(?P<method>GET|HEAD) http://{_AUTHORITY}(?P<path>/[!-~]*)? (?P<version>HTTP/1\.[01])")
_PASSED_HEADER = re.compile(r"(?!(?i:host|connection|upgrade|content-length|transfer-encoding|proxy-.*):)[\w-]+:[ -~]*")


class HttpProxy(FilteringProxy):
    def __init__(self, folder: Path, hosts: Sequence[str], private_hosts: Sequence[str], max_bytes: int) -> None:
        super().__init__(MAX_CONNECTIONS, max_bytes)
        self.folder, self.hosts, self.private_hosts = folder, hosts, private_hosts
        self.refusals: list[str] = []

    def __enter__(self) -> "HttpProxy":
        listener = socket.socket(socket.AF_UNIX)
        with socket_address(self.folder) as address:
            listener.bind(address)
        (self.folder / "socket").chmod(0o666)
        self._listen(listener)
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _answer(self, client: socket.socket) -> None:
        try:
            self._forward(client, *_head_from(client))
        except (Refused, addresses.AddressRefused) as refusal:
            self._note(refusal.args[0])
            client.sendall(b"HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: 0\r\n\r\n")

    def _forward(self, client: socket.socket, head: list[str], rest: bytes) -> None:
        tunnel = _TUNNEL.fullmatch(head[0])
        request = tunnel or _DOWNLOAD.fullmatch(head[0])
        if not request:
            raise Refused(_lt("Only HTTPS, and GET and HEAD over HTTP, to a host by its name, pass the proxy."))
        host = request["host"].lower()
        server = self._connect(host, int(request["port"] or HTTP_PORT), HTTPS_PORT if tunnel else HTTP_PORT)
        try:
            if tunnel:
                client.sendall(b"HTTP/1.1 200 Connected\r\n\r\n")
                # A client need not wait for that.
                server.sendall(rest)
                self._tunnel(client, server)
            else:
                # Nothing but this one request is sent, so it can't name another site on the same server.
                start = f"{request['method']} {request['path'] or '/'} {request['version']}"
                lines = [start, f"Host: {host}", "Connection: close", *filter(_PASSED_HEADER.fullmatch, head[1:])]
                server.sendall("\r\n".join([*lines, "", ""]).encode("latin-1"))
                self._pass_on(server, client)
        finally:
            self._drop(server)

    def _connect(self, host: str, port: int, allowed_port: int) -> socket.socket:
        if host not in self.hosts:
            raise Refused(_lt("%(host)s is not among the script's hosts.", host=host))
        if port != allowed_port:
            raise Refused(
                _lt("%(host)s is reached on port 80 for HTTP and 443 for HTTPS, not on %(port)s.", host=host, port=port)
            )
        return self._connect_to(host, addresses.resolve(host, port, self.private_hosts), port)

    def _has_room_for(self, data: bytes) -> bool:
        if not (has_room := super()._has_room_for(data)):
            self._note(_lt("The script reached its limit on downloads."))
        return has_room

    def _note(self, refusal: str) -> None:
        with self._lock:
            if refusal not in self.refusals and len(self.refusals) < MAX_REFUSALS:
                self.refusals.append(refusal)


def _head_from(client: socket.socket) -> tuple[list[str], bytes]:
    """Its lines, and what came with it."""
    head = b""
    while b"\r\n\r\n" not in head:
        if not (data := client.recv(MAX_HEAD_BYTES)):
            raise ConnectionResetError
        if len(head := head + data) > MAX_HEAD_BYTES:
            raise Refused(_lt("A request's headers are too long."))
    head, _, rest = head.partition(b"\r\n\r\n")
    return head.decode("latin-1").split("\r\n"), rest
