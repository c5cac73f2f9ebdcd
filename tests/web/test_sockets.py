import threading

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


@pytest.fixture
def connect(app):
    def connect(client):
        client.get("/")
        return app.extensions["socketio"].test_client(app, flask_test_client=client)

    return connect


def test_another_browser_cannot_open_a_project(app, client, connect, xor):
    opening = {"project": client.post("/api/projects", json=xor).json["id"]}
    assert connect(client).emit("open", opening, callback=True)["id"] == opening["project"]
    stranger = connect(app.test_client())
    assert "no such network" in stranger.emit("open", opening, callback=True)["problem"]["message"]
    assert "No project is open" in stranger.emit("train", callback=True)["problem"]["message"]


def test_a_socket_without_a_key_is_refused(app):
    assert not app.extensions["socketio"].test_client(app).is_connected()


names = st.sampled_from(
    ["do", "ids", "values", "links", "source", "target", "neurons", "id", "settings", "name", "speed"]
)
leaves = st.sampled_from([None, True, -1, 1, 3, 2**70, 0.5, "", "bias", "xor"])
values = st.recursive(leaves, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(names, inner, max_size=3))
edit_names = st.sampled_from(
    ["add_neurons", "set_neurons", "connect", "set_links", "remove_links", "set_rule", "set_data"]
)


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["open", "edit", "pace", "view", "pause"]), values, edit_names, st.dictionaries(names, values))
def test_any_message_gets_an_answer(client, connect, event, message, edit_name, arguments):
    socket = connect(client)
    socket.emit("open", {"example": "xor"})
    for name, content in [("edit", {"revision": 0, "edits": [{**arguments, "do": edit_name}]}), (event, message)]:
        answer = socket.emit(name, content, callback=True)
        assert answer["problem"]["message"] if "problem" in answer else "revision" in answer
    socket.disconnect()


def test_nothing_gets_between_the_two_packets_of_a_frame(app, monkeypatch):
    server, sent, in_the_middle = app.extensions["socketio"].server, [], threading.Event()

    def send(_, packet):
        sent.append(packet)
        if not in_the_middle.is_set():
            in_the_middle.set()
            answering.join(0.2)

    def answer():
        in_the_middle.wait()
        server.emit("answer", to=socket_id, callback=print)

    monkeypatch.setattr(server.eio, "send", send)
    socket_id = server.manager.connect("engine", "/")
    (answering := threading.Thread(target=answer)).start()
    server.emit("frame", b"arrays", to=socket_id, callback=print)
    answering.join()
    assert [type(packet) for packet in sent] == [str, bytes, str]
