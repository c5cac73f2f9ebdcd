"""No one where they don't belong. These walk the routes and the events, so they cover any that is added."""

import json
import re
import socket
from pathlib import Path

import pytest
import requests

import sinir
from sinir.web.sockets import _COMMANDS

# A body that the address takes, so that it is the stranger who is refused. An address that needs none has none here.
BODIES = {"projects.change": {"deleted": True, "title": "Taken"}, "predictions.fold": {"count": 2, "number": 0}}
BODIES |= {"tables.use": {"targets": ["y"]}, "shares.change": {"title": "Taken"}}
FOR_ANYONE_WITH_THE_LINK = {"pages.share", "pages.embedded", "shares.shared_file", "shares.preview", "shares.qr_code"}
FOR_ANYONE_WITH_THE_LINK |= {"shares.take_copy", "predictions.predict_rows"}
TABLE = "x,y\n1,2\n2,4\n3,7\n"


def routes(app, **ids):
    """Each route's endpoint, method and address, with deletions last."""
    found = []
    for rule in app.url_map.iter_rules():
        values = {"name": "python" if "export" in rule.endpoint else "xor", "filename": "main.js", **ids}
        address = rule.build({name: values.get(name, "0") for name in rule.arguments})[1]
        found += [(rule.endpoint, method, address) for method in rule.methods - {"HEAD", "OPTIONS"}]
    return sorted(found, key=lambda route: (route[1] == "DELETE", route[0] == "projects.change"))


def call(tab, endpoint, method, address, **headers):
    body = None if method == "GET" else BODIES.get(endpoint, {})
    cookies = {"sinir_key": tab.key}
    return requests.request(
        method, tab.url + address, json=body, cookies=cookies, headers=headers, allow_redirects=False
    )


@pytest.fixture
def owner(new_tab, own_rows):
    """With a project, a link to it and a table, whose `ids` it has."""
    tab = new_tab().open_file(json.dumps(own_rows))
    tab.ids = {"project_id": tab.status["id"], "table_id": tab.http("POST", "/api/tables", data=TABLE).json()["id"]}
    tab.ids["share_id"] = tab.http("POST", f"/api/projects/{tab.status['id']}/shares", json={}).json()["id"]
    return tab


def everything_of(tab):
    return tab.file(), tab.http("GET", "/api/projects").json(), tab.http("GET", "/api/shares").json()


def test_no_route_gives_a_stranger_anything_of_anothers(app, new_tab, owner):
    before, stranger, refused = everything_of(owner), new_tab(), []
    for route in routes(app, **owner.ids):
        response = call(stranger, *route)
        if any(each in route[2] for each in owner.ids.values()) and route[0] not in FOR_ANYONE_WITH_THE_LINK:
            assert response.status_code == 404, route
            refused.append(route)
        assert "123.456" not in response.text and owner.ids["project_id"] not in response.text, route
    assert everything_of(owner) == before

    # The owner gets somewhere with the very same requests, from any browser of their library.
    second, key = new_tab(), owner.http("POST", "/api/recovery-key").json()["key"]
    second.http("POST", "/api/recovery", json={"key": key})
    assert len(refused) > 10
    for route in refused:
        assert call(owner if "/tables/" in route[2] else second, *route).status_code < 500, route
        assert route[1] == "DELETE" or call(owner if "/tables/" in route[2] else second, *route).status_code != 404, (
            route
        )


def test_anothers_project_cannot_be_named_in_a_body(new_tab, owner, xor):
    stranger, project_id = new_tab().open_file(json.dumps(xor)), owner.ids["project_id"]
    table = stranger.http("POST", "/api/tables", data=TABLE).json()["id"]
    link = stranger.http("POST", f"/api/projects/{stranger.status['id']}/shares", json={"live": True}).json()["id"]
    for method, address, body in [
        ("POST", f"/api/tables/{table}/projects", {"targets": ["y"], "project": project_id}),
        ("PATCH", f"/api/shares/{link}", {"presents": project_id}),
    ]:
        with pytest.raises(requests.HTTPError, match="404"):
            stranger.http(method, address, json=body)


def test_no_event_reaches_anothers_project_or_run(app, new_tab, owner):
    project_id = owner.ids["project_id"]
    live = owner.http("POST", f"/api/projects/{project_id}/shares", json={"live": True}).json()["id"]
    owner.ask("pace", speed=1)
    owner.ask("train")
    stranger, follower, in_a_frame = new_tab(), new_tab(), new_tab(owner.key, "&guest=1")
    follower.ask("open", share=live)
    events = set(app.extensions["socketio"].server.handlers["/"]) - {"open"}
    assert events > set(_COMMANDS)
    for tab in (stranger, follower, in_a_frame):
        assert "no such network" in tab.refusal("open", project=project_id)
        for event in events:
            assert tab.refusal(event) and tab.refusal(event, project=project_id, revision=0)
    assert stranger.frames == in_a_frame.frames == 0
    assert stranger.ask("open", project=project_id, example="xor")["id"] != project_id
    assert follower.until(lambda status: status["playing"]).status["id"] != project_id
    [session] = (each for each in app.extensions["studio"].sessions() if each.id == project_id)
    assert (session.state.playing, session.state.revision) == (True, 0)


def test_every_route_and_the_socket_turn_other_sites_away(app, owner):
    before = everything_of(owner)
    sockets = [("", method, "/socket.io/?EIO=4&transport=polling") for method in ("GET", "POST")]
    for route in routes(app, **owner.ids) + sockets:
        foreign = [{"Host": "rebound.example"}, {"Origin": "http://127.0.0.1:1"}]
        for headers in foreign + [{"Sec-Fetch-Site": "same-site"}] * (route[1] != "GET"):
            response = call(owner, *route, **headers)
            assert (response.status_code, response.cookies.keys()) == (403, []), (route, headers)
    assert everything_of(owner) == before


def test_every_answer_has_the_policy_and_only_the_embedded_view_can_be_framed(app, owner):
    answers = {route[0]: call(owner, *route) for route in routes(app, **owner.ids) if route[1] == "GET"}
    answers["missing"] = call(owner, "", "GET", "/nothing")
    policies = {endpoint: answer.headers["Content-Security-Policy"] for endpoint, answer in answers.items()}
    assert [endpoint for endpoint in policies if "frame-ancestors 'none'" not in policies[endpoint]] == [
        "pages.embedded"
    ]
    for policy in policies.values():
        assert policy.startswith("default-src 'self'") and not re.search(r"unsafe|\*|http", policy)
    assert not answers["pages.embedded"].cookies
    assert re.search("HttpOnly.*SameSite=Lax", answers["pages.share"].headers["Set-Cookie"])


def test_an_embedded_page_saves_nothing(app, new_tab, owner):
    guest = new_tab(owner.key, "&guest=1")
    guest.ask("open", share=owner.ids["share_id"])
    guest.ask("edit", revision=0, edits=[{"do": "describe", "title": "Mine"}])
    assert guest.until(lambda status: status["revision"]).status["saving"] == "unkept"
    assert guest.http("GET", "/api/projects", headers={"Sinir-Guest": "1"}).json() == []
    assert len(owner.http("GET", "/api/projects").json()) == 1


def test_no_address_in_a_request_is_fetched(app, client, xor):
    with socket.create_server(("127.0.0.1", 0)) as bait:
        bait.setblocking(False)
        address = f"http://127.0.0.1:{bait.getsockname()[1]}/n/0.json"
        made = client.post("/api/shares", json={**xor, "title": address, "notes": address}).json["id"]
        ids = {"share_id": made, "project_id": client.post("/api/projects", json=xor).json["id"]}
        for _, method, path in routes(app, **ids):
            for body in (address, json.dumps(address), json.dumps({**xor, "data": {"name": address}})):
                client.open(
                    path, method=method, data=body, content_type="application/json", query_string={"name": address}
                )
        with pytest.raises(BlockingIOError):
            bait.accept()


def test_only_the_python_library_can_download_and_the_server_imports_none_of_it():
    root = Path(sinir.__file__).parent

    def folders_that_import(modules):
        importing = re.compile(rf"^ *(from|import) ({modules})\b", re.MULTILINE)
        return {
            path.relative_to(root).parts[0] for path in root.rglob("*.py") if importing.search(path.read_text("utf-8"))
        }

    assert folders_that_import("urllib.request|http.client|requests|httpx|urllib3") == {"api"}
    assert folders_that_import("sinir.api") <= {"__init__.py", "api", "cli", "sklearn.py"}
