import json
import re
import secrets
from dataclasses import fields
from pathlib import Path
from unittest.mock import patch

import pytest
import websocket
from hypothesis import given
from hypothesis import strategies as st

from sinir import SinirError
from sinir.common.limits import LIMITS, MB, Limits
from sinir.web.app import create_app
from sinir.web.bodies import check_json
from tests.serving import eventually

RENAME = [{"do": "describe", "title": "New"}]


def browser(app, address="127.0.0.1"):
    client = app.test_client()
    client.environ_base["REMOTE_ADDR"] = address
    client.set_cookie("sinir_key", secrets.token_hex(16))
    return client


def statuses(client, count):
    return [client.get("/api/examples").status_code for _ in range(count)]


def test_the_docs_list_every_limit_with_its_default():
    page = (Path(__file__).parents[2] / "docs" / "server.md").read_text("utf-8")
    listed = {name: int(most.replace(",", "")) for name, most in re.findall(r"`SINIR_MOST_(\w+)` \| ([\d,]+)", page)}
    assert listed == {each.name.upper(): each.default for each in fields(Limits)}


def test_limits_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("SINIR_MOST_SOCKETS", "7")
    assert Limits.from_environment() == Limits(sockets=7)
    monkeypatch.setenv("SINIR_MOST_RUNS", "many")
    with pytest.raises(SinirError, match="SINIR_MOST_RUNS must be a whole number"):
        Limits.from_environment()


def depth_of(value):
    inner = value.values() if isinstance(value, dict) else value
    return 1 + max(map(depth_of, inner), default=0) if isinstance(value, list | dict) else 0


awkward = st.text('[]{}"\\a≛')


@given(
    st.recursive(awkward, lambda inner: st.lists(inner) | st.dictionaries(awkward, inner)),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_nesting_is_measured_exactly_whatever_the_strings_hold(value, encoding):
    for _ in range(LIMITS.nesting - depth_of(value)):
        value = [value]
    with patch("sinir.web.bodies.CHUNK", 7):
        check_json(json.dumps(value, ensure_ascii=False).encode(encoding))
        with pytest.raises(SinirError, match="nested at most"):
            check_json(json.dumps([value], ensure_ascii=False).encode(encoding))


def test_what_is_too_large_is_refused_with_its_limit(client, xor, limit):
    limit(json_parts=100, neurons=4)
    for address, body, cause in [
        ("/api/shares", "[" * 50, "nested at most 32"),
        ("/api/recovery", '{"key":' * 50, "nested at most 32"),
        ("/api/projects", json.dumps([[]] * 100), "at most 100 lists"),
        ("/api/projects", json.dumps(xor), "at most 4 neurons"),
    ]:
        assert cause in client.post(address, data=body, content_type="application/json").json["message"]
    for address, most in [("/api/tables", LIMITS.file_mb), ("/api/recovery", LIMITS.message_mb)]:
        claim = {"CONTENT_LENGTH": str(most * MB + 1)}  # No such body follows, so it cannot have been read.
        response = client.post(address, content_type="application/json", environ_overrides=claim)
        assert (response.status_code, response.json["message"]) == (413, f"That is too large. The limit is {most} MB.")


def test_a_class_behind_one_address_is_served(app, new_tab, xor):
    link = new_tab().http("POST", "/api/shares", json=xor).json()["id"]
    for _ in range(100):
        student = browser(app)
        assert [student.get(address).status_code for address in (f"/n/{link}", "/api/projects")] == [200, 200]
    sockets = app.extensions["socketio"]
    assert all(sockets.test_client(app, flask_test_client=browser(app)).is_connected() for _ in range(400))


def test_requests_are_limited_by_browser_and_then_by_address(app, limit):
    limit(requests_per_browser=3, requests_per_address=8)
    greedy = browser(app)
    assert statuses(greedy, 20) == [200] * 3 + [429] * 17
    assert "This browser has sent too many" in greedy.get("/api/examples").json["message"]
    assert [greedy.get(address).status_code for address in ("/static/main.js", "/healthz")] == [200, 200]
    assert statuses(browser(app), 3) == [200] * 3  # The greedy one's refusals have cost its neighbour nothing.
    assert statuses(app.test_client(use_cookies=False), 3) + statuses(browser(app), 1) == [200, 200, 429, 429]
    assert statuses(browser(app, "127.0.0.2"), 1) == [200]


def test_a_forwarded_address_counts_only_behind_a_declared_proxy(tmp_path, monkeypatch, limit):
    limit(requests_per_address=1)
    for proxies, second in [("0", 429), ("1", 200)]:
        monkeypatch.setenv("SINIR_PROXIES", proxies)
        client = create_app(tmp_path).test_client()
        answers = [client.get("/api/examples", headers={"X-Forwarded-For": f"127.0.0.{last}"}) for last in (2, 3)]
        assert [answer.status_code for answer in answers] == [200, second]


def test_server_processes_count_requests_together_and_outlive_redis(tmp_path, redis, monkeypatch, limit):
    limit(requests_per_address=4)
    monkeypatch.setenv("SINIR_REDIS_URL", redis.url)
    first, second = (browser(create_app(tmp_path)) for _ in range(2))
    assert statuses(first, 3) + statuses(second, 2) == [200] * 4 + [429]
    redis.stop()
    assert statuses(first, 5) == [200] * 4 + [429]


def test_sockets_are_limited_by_browser_and_address_and_their_places_come_back(new_tab, limit):
    limit(sockets_per_browser=1, sockets_per_address=2)
    first = new_tab()
    assert first.refusal("disconnect") == "That is not an event."
    with pytest.raises(ConnectionRefusedError, match="This browser has 1 pages"):
        new_tab(first.key)
    new_tab()
    with pytest.raises(ConnectionRefusedError, match="This address has 2 pages"):
        new_tab()
    limit(sockets_per_address=9, sockets=2)
    with pytest.raises(ConnectionRefusedError, match="This server has 2 pages"):
        new_tab()
    first.close()

    def connects():
        try:
            return new_tab()
        except ConnectionRefusedError:
            return None

    eventually(connects)


def test_silent_sockets_cannot_take_every_thread(request, limit, monkeypatch):
    limit(sockets=1)
    monkeypatch.setattr("sinir.web.guard.SPARE_SOCKETS", 1)
    address = f"ws{request.getfixturevalue('url')[4:]}/socket.io/?EIO=4&transport=websocket"
    silent = [websocket.create_connection(address) for _ in range(2)]
    with pytest.raises(websocket.WebSocketBadStatusException, match="429"):
        websocket.create_connection(address)
    for each in silent:
        each.shutdown()


def test_runs_open_projects_and_events_are_limited(new_tab, limit):
    limit(runs_per_browser=1, runs=2, open_projects_per_browser=2, open_projects=4)
    first, other, third = new_tab(), new_tab(), new_tab()
    second = new_tab(first.key)
    for tab in (first, second, other, third):
        opened = tab.ask("open", example="xor")["id"]
        tab.ask("pace", speed=1)
    assert "2 open networks" in first.refusal("open", example="xor")
    assert "This server has 4 open networks" in new_tab().refusal("open", example="xor")
    first.ask("train")
    first.ask("train")
    assert "A browser can have 1 runs" in second.refusal("train")
    other.ask("train")
    assert "This server has 2 runs" in third.refusal("train")
    with pytest.raises(OSError, match="429"):
        third.http("POST", f"/api/projects/{opened}/folds", json={"count": 2, "number": 0})
    first.ask("pause")
    second.ask("train")
    limit(events_per_socket=2)
    assert "too many commands" in first.refusal("pause")


def test_full_storage_refuses_more_and_deleting_makes_room(app, new_tab, xor, limit):
    large = {**xor, "captions": {"text": ["a" * 2000] * 600, "x": list(range(600)), "y": 0}}
    limit(storage_mb_per_browser=1, storage_mb=2)
    client = browser(app)
    project_id = client.post("/api/projects", json=large).json["id"]
    project = f"/api/projects/{project_id}"
    for address, body in [("/api/projects", xor), ("/api/shares", xor), (f"{project}/copies", {})]:
        assert "A browser can keep 1 MB" in client.post(address, json=body).json["message"]
    tab = new_tab(client.get_cookie("sinir_key").value)
    tab.ask("open", example="xor")
    assert "A browser can keep 1 MB" in tab.refusal("edit", revision=0, edits=RENAME)

    assert app.test_client().post("/api/shares", json=large).status_code == 201
    assert "storage is full" in app.test_client().post("/api/shares", json=xor).json["message"]

    assert client.delete(project).status_code == 404  # It takes two steps.
    client.patch(project, json={"deleted": True})
    assert [client.delete(project).status_code, client.get(project).status_code] == [204, 404]
    tab.ask("edit", revision=0, edits=RENAME)


def test_an_address_has_a_share_of_the_storage_however_many_browsers_it_has(app, xor, limit):
    large = {**xor, "captions": {"text": ["a" * 2000] * 300, "x": list(range(300)), "y": 0}}
    limit(storage_mb_per_address=1)
    first = browser(app, "192.0.2.1")
    project = f"/api/projects/{first.post('/api/projects', json=large).json['id']}"
    without_cookie = {"environ_base": {"REMOTE_ADDR": "192.0.2.1"}}
    assert app.test_client().post("/api/shares", json=large, **without_cookie).status_code == 201
    assert "at this address keep 1 MB" in browser(app, "192.0.2.1").post("/api/projects", json=xor).json["message"]
    assert browser(app, "192.0.2.2").post("/api/projects", json=xor).status_code == 201
    first.patch(project, json={"deleted": True})
    first.delete(project)
    assert browser(app, "192.0.2.1").post("/api/projects", json=xor).status_code == 201
