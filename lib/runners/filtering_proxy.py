"""What the sandbox's proxy and the browser's have in common: connections that are counted, capped and ended."""

import os
import socket
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..message import _lt

CONNECT_SECONDS = 10


class Refused(Exception):
    """Its text names the host and the cause."""


class FilteringProxy:
    def __init__(self, max_connections: int, max_bytes: int) -> None:
        self.bytes_left = max_bytes
        self._places = threading.Semaphore(max_connections)
        self._lock = threading.Lock()
        self._open: set[socket.socket] = set()
        self._is_closed = False

    def _answer(self, client: socket.socket) -> None:
        """Serve or refuse one connection, in a thread of its own."""
        raise NotImplementedError

    def _listen(self, listener: socket.socket) -> None:
        self._kept(listener).listen()
        threading.Thread(target=self._accept, args=[listener], daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for connection in self._open:
                hang_up(connection)

    def _kept(self, connection: socket.socket) -> socket.socket:
        """No connection outlives the proxy."""
        with self._lock:
            self._open.add(connection)
            if self._is_closed:
                hang_up(connection)
        return connection

    def _drop(self, connection: socket.socket) -> None:
        with self._lock:
            self._open.discard(connection)
            hang_up(connection)
            connection.close()

    def _accept(self, listener: socket.socket) -> None:
        with suppress(OSError):
            while self._places.acquire() and not self._is_closed:
                threading.Thread(target=self._serve, args=[self._kept(listener.accept()[0])], daemon=True).start()
        self._drop(listener)

    def _serve(self, client: socket.socket) -> None:
        with suppress(OSError):
            self._answer(client)
        self._drop(client)
        self._places.release()

    def _connect_to(self, host: str, checked_addresses: Iterable[str], port: int) -> socket.socket:
        """To the very addresses that were checked: a second look-up could give others."""
        for address in checked_addresses:
            with suppress(OSError):
                server = socket.create_connection((address, port), CONNECT_SECONDS)
                server.settimeout(None)
                return self._kept(server)
        raise Refused(_lt("%(host)s could not be reached.", host=host))

    def _tunnel(self, client: socket.socket, server: socket.socket) -> None:
        threading.Thread(target=self._pass_on, args=[client, server], daemon=True).start()
        self._pass_on(server, client)

    def _pass_on(self, source: socket.socket, target: socket.socket) -> None:
        with suppress(OSError):
            while (data := source.recv(65536)) and self._has_room_for(data):
                target.sendall(data)
        hang_up(target)

    def _has_room_for(self, data: bytes) -> bool:
        with self._lock:
            self.bytes_left -= len(data)
            return self.bytes_left >= 0


@contextmanager
def socket_address(folder: Path) -> Iterator[str]:
    """Of the file `socket` in this folder. An address may have only 107 bytes, and the folder's path can be longer."""
    descriptor = os.open(folder, os.O_PATH)
    try:
        yield f"/proc/self/fd/{descriptor}/socket"
    finally:
        os.close(descriptor)


def hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
