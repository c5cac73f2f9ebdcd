"""The socket's events. Each is acknowledged with {"revision": …}, or with {"problem": …} if it was refused."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any, NoReturn

from flask import Flask
from marshmallow import Schema, fields, validate

from sinir.common.limits import LimitError
from sinir.common.problems import Problem, SinirError, quoted
from sinir.live.broadcast import Follower
from sinir.live.lab_requests import COMPARE, TAKE
from sinir.live.view import View, ViewSchema
from sinir.live.viewer import Viewer
from sinir.network.fragments import fragment
from sinir.project.fields import Array, Strict, identifier, json_object, load, one_of, text, whole
from sinir.project.file import FASTEST_SPEED, NetworkSchema
from sinir.project.project import STEPS
from sinir.project.run_schema import MOST_EPOCHS
from sinir.storage.database import DatabaseError, public_cause_of
from sinir.storage.store import NotFoundError
from sinir.web.assets import build
from sinir.web.context import presentations, shares, studio
from sinir.web.examples import example_named
from sinir.web.owner import owner, session_of
from sinir.web.packets import UNREADABLE
from sinir.web.quotas import check_open_projects, check_runs
from sinir.web.shares import as_visitors_see, shared_project
from sinir.web.socket_server import Connection, socket_server

Answer = dict[str, Any]


def _schema(**members: fields.Field[Any]) -> Schema:
    return Strict.from_dict(members)()


_OPEN = _schema(project=identifier(), share=identifier(), example=text(), build=text())
_RECEIPT = _schema(receipt=fields.Tuple((identifier(), whole()), allow_none=True))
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


def _look(viewer: Viewer, view: View) -> None:
    viewer.look(view)
    presentations().look(viewer.session, view)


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
    "compare": (COMPARE, lambda viewer, message: viewer.lab.start(**message)),
    "stop_comparing": (_schema(), lambda viewer, _: viewer.lab.stop()),
    "clear_comparison": (_schema(), lambda viewer, _: viewer.lab.clear()),
    "take_result": (TAKE, lambda viewer, message: viewer.lab.take(**message)),
    "view": (ViewSchema(), _look),
}
_STORING = {"edit", "paste", "compare", "take_result"}  # Refused when storage is full,
_RUNNING = {"train", "rewind", "compare", "take_result"}  # and when there are too many runs.


def attach(app: Flask) -> None:
    server, connection = socket_server(app)

    def on(event: str, handler: Callable[[Connection, Any], Answer]) -> None:
        server.on_event(event, lambda message=None, *_: _answer(handler, connection(), message))

    on("open", _open)
    on(UNREADABLE, lambda _, cause: _refuse(str(cause)))
    on("*", lambda _, name: _refuse(f"There is no event called {quoted(name)}."))
    for name in _COMMANDS:
        on(name, partial(_obey, name))


def _answer(handler: Callable[[Connection, Any], Answer], connection: Connection, message: Any) -> Answer:
    try:
        connection.count_event()
        answer = handler(connection, {} if message is None else message)
    except SinirError as error:
        answer = {"problem": asdict(error.problem), "mayPass": isinstance(error, LimitError)}
    except NotFoundError as error:
        answer = {"problem": asdict(Problem(str(error))), "isGone": True}
    except DatabaseError as error:
        answer = {
            "problem": asdict(Problem(f"The server's database failed: {public_cause_of(error)}.")),
            "mayPass": True,
        }
    session = connection.viewer and connection.viewer.session
    return answer | ({"id": session.id, "revision": session.state.revision} if session else {})


def _refuse(cause: str) -> NoReturn:
    raise SinirError(cause)


def _obey(name: str, connection: Connection, message: Any) -> Answer:
    """A message with the receipt of one that was obeyed before is only acknowledged."""
    (schema, act), viewer = _COMMANDS[name], connection.viewer
    if viewer is None:
        _refuse("A presentation can only be watched." if connection.leave else "No project is open on this connection.")
    receipt = load(_RECEIPT, {"receipt": message.pop("receipt", None) if isinstance(message, dict) else None})[
        "receipt"
    ]
    session, arguments = viewer.session, load(schema, message)
    if name in _STORING:
        connection.check_storage()
    if name in _RUNNING:
        check_runs(session)
    if receipt is None:
        act(viewer, arguments)
        return {}
    with session.receiving(dict([receipt])):
        if session.state.receipts.get(receipt[0], -1) < receipt[1]:
            act(viewer, arguments)
    return {}


def _open(connection: Connection, message: Any) -> Answer:
    """The project if it exists. A draft may not, after a restart, and is then made again from where it came."""
    wanted = load(_OPEN, message)
    if wanted.pop("build", build()) != build():
        return {"problem": asdict(Problem("Sinir has been upgraded. Reload the page to go on.")), "isOutdated": True}
    try:
        session = session_of(wanted.get("project", ""))
    except NotFoundError:
        if not wanted.keys() - {"project"}:
            raise
        link = shares().link(wanted["share"]) if "share" in wanted else None
        if link and link.presents:
            connection.close_what_is_open()
            connection.leave = presentations().follow(
                link, Follower(connection.send_frame, lambda: connection.emit("ended"))
            )
            return {"link": as_visitors_see(link)}
        check_open_projects()
        project = shared_project(link) if link else example_named(wanted["example"]).project()
        session = studio().draft(project, owner(), is_share=bool(link))
    connection.close_what_is_open()
    connection.viewer = studio().watch(session, connection.send_frame)
    connection.leave = partial(studio().leave, connection.viewer)
    connection.viewer.wake()
    is_presented = session.state.kept and bool(shares().links_of([session.owner], presents=session.id))
    return {"receipts": session.state.receipts, "isPresented": is_presented}
