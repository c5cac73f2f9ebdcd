import threading

from sinir.web.socket_server import Connection


def test_a_socket_without_a_key_is_refused(app):
    assert not app.extensions["socketio"].test_client(app).is_connected()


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


def test_a_page_that_acknowledges_nothing_is_sent_only_a_few_small_frames():
    sent, ready = [], [True]
    connection = Connection("me", "", lambda *message, **options: sent.append(message))
    while ready and ready.pop() and len(sent) < 99:
        connection.send_frame("{}", b"\1", lambda: ready.append(True))
    assert sent == [("frame", ("{}", "AQ=="))] * 4
