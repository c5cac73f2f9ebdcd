import json
import threading

import pytest
from werkzeug.serving import WSGIRequestHandler, make_server

from sinir.common.limits import LIMITS
from sinir.web.app import create_app
from tests.tab import Tab


@pytest.fixture
def app(tmp_path):
    app = create_app(tmp_path)
    yield app
    app.extensions["studio"].close()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def xor(client):
    return client.get("/api/examples/xor").json


@pytest.fixture
def own_rows(xor):
    """A project whose table has a number that nothing else does."""
    columns = [{"name": "a", "values": [123.456, 2, 5, 7]}, {"name": "b", "values": [1, 2, 3, 5]}]
    columns.append({"name": "y", "values": [0.1, 0.9, 0.3, 0.5]})
    return {**xor, "title": "Private", "data": {"columns": columns, "targets": ["y"]}, "encoding": None}


@pytest.fixture
def limit(monkeypatch):
    def limit(**values):
        for name, value in values.items():
            monkeypatch.setattr(LIMITS, name, value)

    return limit


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


class Visitor(Tab):
    def answer(self, event, **message):
        return self.answer_to(json.dumps([event, message]))

    def refusal(self, event, **message):
        return self.answer(event, **message)["problem"]["message"]


@pytest.fixture
def url(app):
    """Serves `app` on loopback, in this process, so that a test can walk its routes and lower its limits."""
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=_Quiet)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture
def new_tab(url):
    tabs = []

    def new_tab(key=None, query=""):
        tabs.append(Visitor(url, key, query))
        return tabs[-1]

    yield new_tab
    for tab in tabs:
        tab.close()
