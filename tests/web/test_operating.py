from contextlib import closing

from sinir.web.app import create_app
from tests.serving import eventually


def test_while_the_database_is_away_work_goes_on_and_the_operator_can_tell(postgresql, tmp_path, monkeypatch):
    monkeypatch.setenv("SINIR_METRICS_TOKEN", "secret")
    monkeypatch.setattr("sinir.live.autosave.AFTER_FAILURE_SECONDS", 0.05)
    app = create_app(tmp_path, database_url=(url := postgresql.new_database()))
    client = app.test_client()

    def has_failing_saves():
        return "sinir_failing_saves 1" in client.get("/metrics", headers={"Authorization": "Bearer secret"}).text

    with closing(app.extensions["studio"]):
        project = client.post("/api/projects", json=client.get("/api/examples/xor").json).json["id"]
        socket = app.extensions["socketio"].test_client(app, flask_test_client=client)
        socket.emit("open", {"project": project})
        with postgresql.away(url):
            socket.emit("edit", {"revision": 0, "edits": [{"do": "describe", "title": "Meanwhile"}]})
            eventually(has_failing_saves)
            health = client.get("/healthz")
            assert health.status_code == 503 and "127.0.0.1" not in health.text
            assert client.get(f"/api/projects/{project}").json["title"] == "Meanwhile"
        eventually(lambda: not has_failing_saves())
        assert client.get("/healthz").status_code == 200
        assert client.get("/api/projects").json[0]["title"] == "Meanwhile"


def test_metrics_are_closed_unless_a_token_is_set(client, monkeypatch):
    monkeypatch.delenv("SINIR_METRICS_TOKEN", raising=False)
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
