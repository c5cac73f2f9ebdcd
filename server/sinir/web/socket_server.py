"""Socket.IO, set up for browsers that cannot be trusted, and what is known of each connection."""

import threading
import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from flask import Flask, request
from flask_socketio import ConnectionRefusedError, SocketIO

from sinir.common.limits import LIMITS, MB, LimitError
from sinir.live.session import GUEST
from sinir.live.viewer import Viewer
from sinir.storage.database import DatabaseError
from sinir.web.owner import known_owner
from sinir.web.packets import CheckedPacket
from sinir.web.quotas import address, check_storage

SMALL_FRAME_BYTES = 3000
MOST_FRAMES_ON_TRUST = 3  # Small ones in a row, for which no acknowledgement is asked.
STORAGE_CHECK_SECONDS = 10.0


@dataclass
class Connection:
    owner: str
    address: str
    emit: Callable[..., None]
    viewer: Viewer | None = None  # None for the follower of a presentation, too.
    leave: Callable[[], None] | None = None
    _minute: float = field(default_factory=time.monotonic)
    _events: int = 0
    _on_trust: int = 0
    _has_room_until: float = 0.0

    def close_what_is_open(self) -> None:
        leave, self.leave, self.viewer = self.leave, None, None
        if leave:
            leave()

    def send_frame(self, header: str, arrays: bytes, acknowledged: Callable[..., None]) -> None:
        """For a small frame, a second packet for its bytes and an acknowledgement would be much of the cost."""
        is_small = len(header) + len(arrays) <= SMALL_FRAME_BYTES
        message = header, b64encode(arrays).decode() if is_small else arrays
        self._on_trust = self._on_trust + 1 if is_small and self._on_trust < MOST_FRAMES_ON_TRUST else 0
        if self._on_trust:
            self.emit("frame", message)
            acknowledged()
        else:
            self.emit("frame", message, callback=acknowledged)

    def count_event(self) -> None:
        if time.monotonic() > self._minute + 60:
            self._minute, self._events = time.monotonic(), 0
        self._events += 1
        if self._events > LIMITS.events_per_socket:
            raise LimitError("This page has sent too many commands. Try again in a minute.")

    def check_storage(self) -> None:
        """Now and then, as edits come too fast to ask the database each time. The server's total is slow to add up."""
        if time.monotonic() > self._has_room_until and not self.owner.startswith(GUEST):
            with suppress(*DatabaseError):  # The edit is then kept in memory, until it can be saved.
                check_storage(of_others_too=not self._has_room_until)
            self._has_room_until = time.monotonic() + STORAGE_CHECK_SECONDS


def socket_server(app: Flask) -> tuple[SocketIO, Callable[[], Connection]]:
    """The server, and the way to the connection whose event is being handled."""
    server = SocketIO(
        app,
        async_mode="threading",
        async_handlers=False,  # Handlers run on the socket's own thread, so that a browser's events keep their order.
        manage_session=False,
        max_http_buffer_size=LIMITS.message_mb * MB,
        cors_allowed_origins=[],  # It then adds no CORS headers, and leaves origins to the guard.
        serializer=CheckedPacket,
    )
    _send_one_at_a_time(server.server)
    connections: dict[str, Connection] = {}
    admitting = threading.Lock()

    def connect(*_: Any) -> None:
        browser, socket_id = known_owner(), _socket_id()
        if browser is None:
            raise ConnectionRefusedError("Sinir needs its cookie. Allow cookies for this site, and reload the page.")

        def emit(event: str, *message: Any, **options: Any) -> None:
            server.server.emit(event, *message, to=socket_id, **options)

        with admitting:
            _check_room(list(connections.values()), browser)
            connections[socket_id] = Connection(browser, address(), emit)

    def disconnect(*_: Any) -> None:
        if connection := connections.pop(_socket_id(), None):
            connection.close_what_is_open()

    server.on_event("connect", connect)
    server.on_event("disconnect", disconnect)
    return server, lambda: connections[_socket_id()]


def drop_sockets(app: Flask) -> None:
    """Their pages connect again at once."""
    for socket in list(app.extensions["socketio"].server.eio.sockets.values()):
        socket.close(wait=False)


def _check_room(others: list[Connection], browser: str) -> None:
    own_address = address()
    for count, most, whose in [
        (sum(each.owner == browser for each in others), LIMITS.sockets_per_browser, "This browser"),
        (sum(each.address == own_address for each in others), LIMITS.sockets_per_address, "This address"),
        (len(others), LIMITS.sockets, "This server"),
    ]:
        if count >= most:
            raise ConnectionRefusedError(f"{whose} has {most:,} pages connected, which is the limit. This one waits.")


def _send_one_at_a_time(server: Any) -> None:
    """A frame is two packets. An acknowledgement from another thread between them would drop the connection."""
    send, lock = server._send_packet, threading.Lock()

    def send_whole(*packet: Any) -> None:
        with lock:  # It only fills the socket's queue, so no slow browser holds this.
            send(*packet)

    server._send_packet = send_whole


def _socket_id() -> str:
    return str(request.sid)  # type: ignore[attr-defined]
