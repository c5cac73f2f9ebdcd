"""Links, presentations, recovery keys and receipts, on both databases."""

import json
from io import BytesIO

import pytest
import segno
from PIL import Image

from sinir import SinirError
from sinir.web.app import create_app
from sinir.web.reach import Reach

RENAME = [{"do": "describe", "title": "New"}]


@pytest.fixture
def app(tmp_path, database_url):
    app = create_app(tmp_path, database_url=database_url)
    yield app
    app.extensions["studio"].close()
    app.extensions["studio"].store.engine.dispose()


def titles(client, what):
    return [each["title"] for each in client.get(f"/api/{what}").json]


def test_a_link_is_listed_renamed_pictured_and_revoked(app, client, xor):
    project = client.post("/api/projects", json=xor).json["id"]
    link = client.post(f"/api/projects/{project}/shares", json={"title": "One\0", "hidden": ["Data"]}).json
    address, url, visitor = f"/api/shares/{link['id']}", link["url"], app.test_client()
    assert (titles(client, "shares"), titles(visitor, "shares")) == (["One"], [])
    assert client.patch(address, json={"title": '"><b>'}).json["hidden"] == ["Data"]
    assert client.patch(address, json={"with_rows": True}).status_code == 422
    assert visitor.get(url + ".json").json == {**xor, "title": '"><b>'}
    page = visitor.get(url).text
    assert '"og:title" content="&#34;&gt;&lt;b&gt;"' in page and f'"og:image" content="{url}/preview.png"' in page

    picture = Image.open(BytesIO(visitor.get(url + "/preview.png").data))
    assert picture.size == (1200, 630) and {(47, 111, 222), (224, 118, 43)} < {
        colour for _, colour in picture.getcolors()
    }
    segno.make_qr(url, error="m").save(code := BytesIO(), kind="svg", light="white", omitsize=True)
    assert visitor.get(url + "/qr.svg").data == code.getvalue()

    assert client.delete(address).status_code == 204
    endings = ("", ".json", "/embed", "/preview.png", "/qr.svg", "%00")
    assert {visitor.get(url + ending).status_code for ending in endings} == {404}


def test_a_recovery_key_joins_two_libraries_and_loses_nothing(app, xor):
    home, school, later = (app.test_client() for _ in range(3))
    ids = {}
    for name, client in [("home", home), ("school", school)]:
        ids[name] = client.post("/api/projects", json={**xor, "title": name}).json["id"]
        client.post("/api/shares", json={**xor, "title": name})
    schools_key = school.post("/api/recovery-key").json["key"]
    replaced, key = (home.post("/api/recovery-key").json["key"] for _ in range(2))
    for wrong in (replaced, home.get_cookie("sinir_key").value, "", "\0"):
        assert school.post("/api/recovery", json={"key": wrong}).status_code == 404
    assert school.post("/api/recovery", json={"key": f" {key.upper()} "}).status_code == 204
    school.patch(f"/api/projects/{ids['home']}", json={"title": "renamed"})

    later.set_cookie("sinir_key", key.replace("-", ""))
    assert titles(later, "projects") == []
    later.post("/api/recovery", json={"key": schools_key})
    for client in (home, school, later):
        assert (titles(client, "projects"), titles(client, "shares")) == (["renamed", "school"], ["school", "home"])


def test_an_edit_that_is_sent_again_is_made_once_even_after_a_restart(app, new_tab, xor):
    tab = new_tab().open_file(json.dumps(xor))
    duplicate = {"edits": [{"do": "duplicate", "ids": [3], "x": 0, "y": 0}], "receipt": ["ab", 1]}
    assert [tab.ask("edit", revision=revision, **duplicate)["revision"] for revision in (0, 0, 1)] == [1, 1, 1]
    assert "no edit called" in tab.refusal("edit", revision=1, edits=[{"do": ""}], receipt=["ab", 2])
    project_id = tab.until(lambda status: status["savedRevision"] == 1).status["id"]
    tab.ask("open", example="xor")
    app.extensions["studio"].close_abandoned(0)
    assert tab.ask("open", project=project_id)["receipts"] == {"ab": 1}
    assert tab.ask("edit", revision=1, **duplicate)["revision"] == 1


def test_a_presentation_leaves_out_the_rows_unless_asked(new_tab, own_rows, xor):
    teacher, student, seen = new_tab().open_file(json.dumps(own_rows)), new_tab(), []
    link = teacher.http("POST", f"/api/projects/{teacher.status['id']}/shares", json={"live": True}).json()
    address = f"/api/shares/{link['id']}"
    assert "one epoch to the next" in link["reveals"][-1]
    student.on_frame = lambda _: seen.append(student.header)

    def shows_rows():
        seen.clear()
        student.ask("open", share=link["id"])
        teacher.ask("view", cells=[0, 0], row=0, probe=[123.456, 1])
        revision = teacher.ask("edit", revision=teacher.ask("pause")["revision"], edits=RENAME)["revision"]
        student.until(lambda status: status["revision"] == revision)
        copy = student.http("POST", f"{address}/copies").json()["id"]
        files = [student.http("GET", each).text for each in (f"/n/{link['id']}.json", f"/api/projects/{copy}")]
        return ["123.45" in text for text in ("".join(seen), *files)]

    assert shows_rows() == [False] * 3
    teacher.http("PATCH", address, json={"with_rows": True})
    assert shows_rows() == [True] * 3
    another = teacher.http("POST", "/api/projects", json=own_rows).json()["id"]
    assert teacher.http("PATCH", address, json={"presents": another}).json()["with_rows"] is False
    teacher.http("PATCH", f"/api/projects/{another}", json={"deleted": True})
    assert student.answer("open", share=link["id"])["isGone"]


def test_links_use_the_public_url_and_the_server_answers_to_it(tmp_path, monkeypatch):
    monkeypatch.setenv("SINIR_PUBLIC_URL", "https://Sinir.example:443/")
    client = create_app(tmp_path).test_client()
    link = client.post("/api/shares", data=client.get("/api/examples/xor").data).json
    assert link["url"] == f"https://sinir.example/n/{link['id']}"
    for origin, status in [("https://sinir.example", 200), ("http://sinir.example", 403)]:
        assert client.get("/healthz", headers={"Host": "sinir.example", "Origin": origin}).status_code == status
    assert "Secure" in client.get("/", headers={"Host": "sinir.example"}).headers["Set-Cookie"]
    assert client.get("/", headers={"Host": "other.example"}).status_code == 403
    monkeypatch.setenv("SINIR_PUBLIC_URL", "https://sinir.example/path")
    with pytest.raises(SinirError, match="with no path"):
        Reach("127.0.0.1")


def test_a_link_is_reused_until_the_project_changes_and_never_for_other_rows(app, client, own_rows):
    project = f"/api/projects/{client.post('/api/projects', json=own_rows).json['id']}"

    def shared(**choices):
        return client.post(f"{project}/shares", json={"reuse": True, **choices}).json["id"]

    first, with_rows = shared(), shared(with_rows=True)
    client.patch(f"/api/shares/{first}", json={"title": "Homework", "hidden": ["Data"]})
    assert shared() == first != with_rows == shared(with_rows=True)
    others = [shared(title="Other"), shared(reuse=False)]
    client.patch(project, json={"title": "Changed"})
    assert len({first, with_rows, *others, shared()}) == 5
