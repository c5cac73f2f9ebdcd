"""Real PostgreSQL and Redis servers of the tests' own, on loopback."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from tests.serving import Process, eventually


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
        import psycopg

        def connection():
            with suppress(psycopg.OperationalError):
                return psycopg.connect(f"{self._address}/postgres", autocommit=True)

        name = f"test_{secrets.token_hex(4)}"
        with eventually(connection) as connected:
            connected.execute(f"CREATE DATABASE {name}")
        return f"{self._address}/{name}"
