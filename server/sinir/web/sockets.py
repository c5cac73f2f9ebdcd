"""The socket's events. Each is acknowledged with {"revision": …}, or with {"problem": …} if it was refused."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from flask import Flask, request
from flask_socketio import SocketIO
from marshmallow import Schema, fields, validate

from sinir.common.problems import Problem, SinirError
from sinir.live.session import Session
from sinir.live.view import ViewSchema
from sinir.live.viewer import Viewer
from sinir.network.fragments import fragment
from sinir.project.fields import Array, Strict, json_object, load, one_of, text, whole
from sinir.project.file import FASTEST_SPEED, NetworkSchema, from_bytes
from sinir.project.project import STEPS
from sinir.project.run_schema import MOST_EPOCHS
from sinir.storage.store import NotFoundError
from sinir.web.context import shares, studio
from sinir.web.examples import example_named
from sinir.web.owner import known_owner, owner

MOST_SOCKETS = 300  # Each holds one of the server's threads, and HTTP needs some too.
LARGEST_MESSAGE = 16 * 1024 * 1024


def _schema(**members: fields.Field[Any]) -> Schema:
    return Strict.from_dict(members)()


_OPEN = _schema(project=text(), share=text(), example=text())
_EDIT = _schema(
    revision=whole(required=True), edits=fields.List(json_object(), required=True, validate=validate.Length(1, 100))
)
_PACE = _schema(speed=whole(FASTEST_SPEED), step=one_of(STEPS))
_MOVE = _schema(
    by=one_of(STEPS, required=True), count=fields.Integer(strict=True, required=True, validate=validate.OneOf([-1, 1]))
)
_PASTE = _schema(revision=whole(required=True), x=fields.Float(required=True), y=fields.Float(required=True))


def _copy(viewer: Viewer, message: dict[str, Any]) -> None:
    studio().clipboards[viewer.session.owner] = fragment(viewer.session.state.project.graph, message["ids"])


def _paste(viewer: Viewer, message: dict[str, Any]) -> None:
    if (part := studio().clipboards.get(viewer.session.owner)) is None:
        raise SinirError("There is nothing to paste. Copy some neurons first.")
    viewer.session.edit(message.pop("revision"), [{"do": "paste", "part": NetworkSchema().dump(part), **message}])


_COMMANDS: dict[str, tuple[Schema, Callable[[Viewer, Any], None]]] = {
    "edit": (_EDIT, lambda viewer, message: viewer.session.edit(**message)),
    "copy": (_schema(ids=Array(int, required=True)), _copy),
    "paste": (_PASTE, _paste),
    "undo": (_schema(), lambda viewer, _: viewer.session.undo()),
    "redo": (_schema(), lambda viewer, _: viewer.session.redo()),
    "train": (_schema(), lambda viewer, _: viewer.session.train()),
    "pause": (_schema(), lambda viewer, _: viewer.session.pause()),
    "step": (_schema(), lambda viewer, _: viewer.session.step()),
    "move": (_MOVE, lambda viewer, message: viewer.session.move(**message)),
    "rewind": (
        _schema(epoch=whole(MOST_EPOCHS, required=True)),
        lambda viewer, message: viewer.session.rewind(**message),
    ),
    "pace": (_PACE, lambda viewer, message: viewer.session.set_pace(**message)),
    "view": (ViewSchema(), Viewer.look),
}


def attach(app: Flask) -> None:
    # Handlers run on the socket's own thread, so that a browser's events keep their order.
    server = SocketIO(
        app, async_mode="threading", async_handlers=False, manage_session=False, max_http_buffer_size=LARGEST_MESSAGE
    )
    _send_one_at_a_time(server.server)
    viewers: dict[str, Viewer | None] = {}

    def connect(*_: Any) -> bool:
        if known_owner() is None or len(viewers) >= MOST_SOCKETS:
            return False
        viewers[_socket_id()] = None
        return True

    def disconnect(*_: Any) -> None:
        if viewer := viewers.pop(_socket_id(), None):
            studio().leave(viewer)

    def open_project(message: Any) -> Viewer:
        session, socket_id = _session(**load(_OPEN, message)), _socket_id()
        disconnect()
        viewers[socket_id] = viewer = studio().watch(
            session, lambda header, arrays, ack: server.server.emit("frame", (header, arrays), socket_id, callback=ack)
        )
        viewer.wake()
        return viewer

    def command(name: str) -> Callable[[Any], Viewer]:
        def obey(message: Any) -> Viewer:
            schema, act = _COMMANDS[name]
            viewer = viewers.get(_socket_id())
            if viewer is None:
                raise SinirError("No project is open on this connection.")
            act(viewer, load(schema, message))
            return viewer

        return obey

    server.on_event("connect", connect)
    server.on_event("disconnect", disconnect)
    for name, handler in {"open": open_project, **{name: command(name) for name in _COMMANDS}}.items():
        server.on_event(name, _acknowledging(handler))


def _send_one_at_a_time(server: Any) -> None:
    """A frame is two packets. An acknowledgement from another thread between them would drop the connection."""
    send, lock = server._send_packet, threading.Lock()

    def send_whole(*packet: Any) -> None:
        with lock:  # It only fills the socket's queue, so no slow browser holds this.
            send(*packet)

    server._send_packet = send_whole


def _acknowledging(handler: Callable[[Any], Viewer]) -> Callable[..., dict[str, Any]]:
    def handle(message: Any = None, *_: Any) -> dict[str, Any]:
        try:
            session = handler({} if message is None else message).session
        except SinirError as error:
            return {"problem": asdict(error.problem)}
        except NotFoundError as error:
            return {"problem": asdict(Problem(str(error)))}
        return {"id": session.id, "revision": session.state.revision}

    return handle


def _session(project: str = "", share: str | None = None, example: str | None = None) -> Session:
    """The project if it exists. A draft may not, after a restart, and is then made again from where it came."""
    if share is None and example is None:
        return studio().session(project, owner())
    with suppress(NotFoundError):
        return studio().session(project, owner())
    if share is not None:
        return studio().draft(from_bytes(shares().file(share)), owner(), is_share=True)
    return studio().draft(example_named(str(example)).project(), owner(), is_share=False)


def _socket_id() -> str:
    return str(request.sid)  # type: ignore[attr-defined]
