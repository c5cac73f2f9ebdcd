"""The set-up of docs/deployment.md: nginx, two servers, a worker, PostgreSQL and Redis."""

import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import requests
from playwright.sync_api import expect

from tests.services import Nginx, Worker
from tests.serving import Server, environment, eventually

TOKEN = {"Authorization": "Bearer secret"}


def metric(text, name):
    return float(re.search(rf"^{name} (.*)", text, re.MULTILINE)[1])


def read(server, name):
    return metric(requests.get(f"{server.url}/metrics", headers=TOKEN).text, f"sinir_{name}")


def epoch_of(editor):
    return int(editor.read_out("epoch").inner_text().replace(",", ""))


def test_a_lesson_goes_on_through_restarts_of_redis_and_of_a_server(new_editor, postgresql, redis, tmp_path):
    with ExitStack() as stack:
        nginx = stack.enter_context(Nginx(tmp_path))
        settings = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url, "PUBLIC_URL": nginx.url}
        settings |= {"PROXIES": "1", "METRICS_TOKEN": "secret"}
        env = environment(**{f"SINIR_{name}": value for name, value in settings.items()})
        stack.enter_context(Worker(redis))
        servers = [Server(tmp_path, env=env), Server(tmp_path, env=env)]
        servers[0].port, servers[1].port = nginx.server_ports
        list(ThreadPoolExecutor().map(stack.enter_context, servers))  # Both find the database empty.
        assert requests.get(f"{servers[0].url}/healthz").json() == {"status": "ready", "redis": True}
        for wrong in ({}, {"Authorization": "Bearer other"}):
            assert requests.get(f"{servers[0].url}/metrics", headers=wrong).status_code == 404

        teacher = new_editor(nginx, ignore_https_errors=True).open("/examples/xor")
        teacher.type_into("Epochs", "1000000000")
        teacher.type_into("Error goal", "")
        for name in ("Share", "Present", "Start presenting"):
            teacher.press(name)
        url = teacher.read_out("share-url").inner_text()
        teacher.page.keyboard.press("Escape")
        assert url.startswith(nginx.url)
        home, other = eventually(lambda: [pair for pair in (servers, servers[::-1]) if read(pair[0], "viewers")])[0]

        student = new_editor(nginx, ignore_https_errors=True)

        def is_on_the_other_server():
            student.page.context.add_cookies([{"name": "sinir_key", "value": secrets.token_hex(16), "url": nginx.url}])
            return not metric(student.page.request.get(f"{nginx.url}/metrics", headers=TOKEN).text(), "sinir_viewers")

        def follows_the_training():
            """Saves come five seconds apart, so only Redis can have brought so many states."""
            seen = []
            eventually(lambda: seen.append(epoch_of(student)) or len(set(seen[-30:])) > 4)

        eventually(is_on_the_other_server)
        student.open(url)
        teacher.set_speed("End")
        teacher.press("Train")
        for restart in (
            lambda: None,
            lambda: (redis.kill(), eventually(lambda: not read(home, "runs_on_workers")), redis.start()),
        ):
            restart()
            eventually(lambda: read(home, "runs_on_workers"))
            follows_the_training()
        assert read(other, "viewers") == 1 and not read(other, "runs")
        teacher.press("Pause")
        teacher.wait_until_saved()
        expect(student.read_out("epoch")).to_have_text(saved := teacher.read_out("epoch").inner_text())

        home.kill()
        teacher.type_into("Rate", "0.25")
        expect(student.field("Rate")).to_have_value("0.25")
        teacher.wait_until_saved()
        expect(teacher.read_out("epoch")).to_have_text(saved)
        home.start()
        eventually(lambda: read(home, "viewers"))
        teacher.press("Step")
        eventually(lambda: epoch_of(student) == int(saved.replace(",", "")) + 1)
        assert teacher.file()["rule"]["settings"]["rate"] == 0.25
