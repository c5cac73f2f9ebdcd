import re

import openapi_spec_validator
import pytest

import sinir
from sinir.project.examples import EXAMPLES
from sinir.project.file import to_bytes
from sinir.web.app import create_app


def test_every_listed_example_is_a_project_file(client):
    listing = client.get("/api/examples").json
    assert {"name": "xor", "title": "XOR", "model": "mlp"} in listing
    assert all(client.get(f"/api/examples/{each['name']}").json["title"] == each["title"] for each in listing)


def test_a_share_needs_no_earlier_request_and_can_be_revoked(app, client, xor):
    response = app.test_client().post("/api/shares", json=xor)
    share = response.json
    assert (response.status_code, share["url"]) == (201, f"http://localhost/n/{share['id']}")
    assert (client.get(share["url"] + ".json").json, client.get(share["url"]).status_code) == (xor, 200)
    for token, status, found in [("wrong", 404, 200), (share["revoke_token"], 204, 404)]:
        assert (
            client.delete(f"/api/shares/{share['id']}", headers={"Authorization": f"Bearer {token}"}).status_code
            == status
        )
        assert client.get(share["url"]).status_code == found


def test_a_bad_file_gets_its_cause(client, xor):
    response = client.post("/api/shares", json={**xor, "version": 99})
    assert response.status_code == 422 and "newer Sinir" in response.json["message"]


def test_a_project_is_private_to_its_browser(app, client, xor):
    project_id = client.post("/api/projects", json=xor).json["id"]
    assert client.get(f"/api/projects/{project_id}").json == xor
    assert client.get("/").location == f"/p/{project_id}"
    stranger = app.test_client()
    assert stranger.get("/api/projects").json == []
    asked = [stranger.get(f"/api/projects/{project_id}"), stranger.get(f"/p/{project_id}")]
    asked.append(stranger.post(f"/api/projects/{project_id}/shares", json={}))
    assert [response.status_code for response in asked] == [404] * 3


def test_own_rows_are_shared_only_when_asked(client, own_rows):
    address = f"/api/projects/{client.post('/api/projects', json=own_rows).json['id']}/shares"
    for choices, holds_rows in [({}, False), ({"with_rows": True}, True)]:
        assert ("123.456" in client.get(client.post(address, json=choices).json["url"] + ".json").text) == holds_rows


@pytest.mark.parametrize("path", ["/healthz", "/socket.io/?EIO=4&transport=polling"])
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "[::1]:8642"}, 200),
        ({"Host": "127.0.0.1:8642", "Origin": "http://127.0.0.1:8642"}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "localhost.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_sites_are_turned_away(client, path, headers, status):
    assert client.get(path, headers=headers).status_code == status


def test_a_server_that_is_open_to_others_gives_links_that_are_not_loopback(tmp_path, xor):
    client = create_app(tmp_path, host="0.0.0.0").test_client()
    assert not any(name in client.post("/api/shares", json=xor).json["url"] for name in ("localhost", "127.0.0.1"))
    assert client.get("/healthz", headers={"Host": "rebound.example"}).status_code == 403


def test_a_share_predicts_named_rows(client):
    net = sinir.Network.of(EXAMPLES["iris"].project())
    sinir.train(net)
    address = f"/api/shares/{client.post('/api/shares', data=to_bytes(net.project)).json['id']}/predict"
    flower = {"petal width": 0.2, "sepal length": 5, "petal length": 1.4, "sepal width": 3.5}
    rows = [flower, {**flower, "petal length": 6.5, "petal width": 2.4, "sepal length": 7.5, "sepal width": None}]
    assert client.post(address, json={"rows": rows}).json["predictions"] == [
        {"species": "setosa"},
        {"species": "virginica"},
    ]
    for bad, cause in [
        ([], "one row"),
        ([{"sepal length": 5}], "petal"),
        ([{**flower, "petal width": [1]}], "petal width"),
    ]:
        response = client.post(address, json={"rows": bad})
        assert response.status_code == 422 and cause in response.json["message"]


def test_the_openapi_description_is_valid_and_says_what_each_address_does(client):
    description = client.get("/api/openapi.json").json
    openapi_spec_validator.validate(description)
    assert "/api/shares/{share_id}/predict" in description["paths"]
    assert all(operation["summary"] for path in description["paths"].values() for operation in path.values())


def test_a_browser_may_keep_the_scripts_and_styles_of_this_build_only(client):
    addresses = set(re.findall(r'"(/static/[^"]+\?build=\w+)"', client.get("/").text))
    assert {address.split("?")[0] for address in addresses} >= {"/static/main.js", "/static/css/theme.css"}
    for address in addresses:
        with client.get(address) as kept:
            assert kept.cache_control.immutable and "Set-Cookie" not in kept.headers
    build = addresses.pop().split("?")[1]
    for address in ("/static/main.js", "/static/main.js?build=0", f"/static/none.js?{build}", f"/?{build}"):
        with client.get(address) as other:
            assert not other.cache_control.max_age
