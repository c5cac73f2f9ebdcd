import threading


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
