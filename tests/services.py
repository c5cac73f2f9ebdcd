"""Real PostgreSQL, Redis, nginx and worker processes of the tests' own, on loopback."""

import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.serving import SINIR, Process, environment, eventually

DEPLOYMENT = Path(__file__).parents[1] / "docs" / "deployment.md"


def program(name):
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    return shutil.which(name, path=os.pathsep.join(folders)) or pytest.skip(f"{name} is not installed.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


class Redis(Process):
    """It keeps nothing over a restart."""

    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        eventually(lambda: is_listening(self.port))
        return self


class PostgreSQL(Process):
    def start(self):
        initdb, self._folder, port = program("initdb"), tempfile.mkdtemp(), free_port()
        options = {"cwd": self._folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:  # It refuses to run as root.
            shutil.chown(self._folder, "nobody")
            options["user"] = "nobody"
        subprocess.run(
            [initdb, "-D.", "-Usinir", "-Atrust", "-EUTF8", "--no-locale", "--no-sync"], check=True, **options
        )
        command = [program("postgres"), "-D.", "-h127.0.0.1", f"-p{port}", "-k", "", "-F", "--timezone=Asia/Tokyo"]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **options)
        self._address = f"postgresql://sinir@127.0.0.1:{port}"
        return self

    def stop(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(60)
        shutil.rmtree(self._folder)

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        self._execute(f"CREATE DATABASE {name}")
        return f"{self._address}/{name}"

    @contextmanager
    def away(self, url):
        name = url.rpartition("/")[2]
        self._execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        self._execute(f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '{name}'")
        yield
        self._execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")

    def _execute(self, statement):
        import psycopg

        def connection():
            with suppress(psycopg.OperationalError):
                return psycopg.connect(f"{self._address}/postgres", autocommit=True)

        with eventually(connection) as connected:
            connected.execute(statement)


class Worker(Process):
    def __init__(self, redis):
        self._environment = environment(SINIR_REDIS_URL=redis.url)

    def start(self):
        self.process = subprocess.Popen([SINIR, "worker"], env=self._environment)
        return self


class Nginx(Process):
    """With the configuration in the docs, on other ports and with a certificate of its own."""

    def __init__(self, folder):
        self._folder, self.port, self.server_ports = folder, free_port(), (free_port(), free_port())
        self.url = f"https://localhost:{self.port}"

    def start(self):
        folder, nginx = self._folder, program("nginx")
        certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out certificate.pem"
        subprocess.run([program("openssl"), *certify.split()], cwd=folder, check=True, capture_output=True)
        site = re.search(r"```nginx\n(.*?)```", DEPLOYMENT.read_text("utf-8"), re.DOTALL)[1]
        own = {"8701": self.server_ports[0], "8702": self.server_ports[1], "443": f"127.0.0.1:{self.port}"}
        own |= {"sinir.example": "localhost", "/etc/ssl/sinir": folder}
        site = re.sub("|".join(own), lambda found: str(own[found[0]]), site)
        places = "".join(f"{name}_temp_path {name};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        main = "daemon off; master_process off; pid pid; events {}"
        (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {places} {site} }}")
        self.process = subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        eventually(lambda: is_listening(self.port))
        return self
