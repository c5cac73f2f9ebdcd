"""Serves the application on a socket that is already listening."""

import gc
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from flask import Flask

from sinir.common.limits import LIMITS
from sinir.live.warmup import warm_up
from sinir.project.examples import EXAMPLES, FIRST_EXAMPLE

GARBAGE_THRESHOLD = 20_000
FULL_COLLECTION_SECONDS = 30.0
GIL_SECONDS = 0.001  # An answer passes through several threads, and each may have to wait this long.


def serve(listener: socket.socket, host: str, create_app: Callable[[], Flask], on_ready: Callable[[], None]) -> None:
    def start() -> Flask:
        sys.setswitchinterval(GIL_SECONDS)
        app = create_app()
        warm_up(EXAMPLES[FIRST_EXAMPLE].project())
        _save_and_exit_on_signals(app)
        gc.freeze()  # Looking through all the libraries' objects again would stop every thread each time.
        gc.set_threshold(GARBAGE_THRESHOLD)
        threading.Thread(target=_collect_garbage, name="sinir-garbage", daemon=True).start()
        on_ready()
        return app

    if sys.platform == "win32":
        from werkzeug.serving import make_server

        port = listener.getsockname()[1]
        listener.close()
        make_server(host, port, start(), threaded=True).serve_forever()
    else:
        _run_gunicorn(listener, start)


def _collect_garbage() -> None:
    """Python goes by the number of objects, so it would leave a closed page's few large arrays lying for hours."""
    while True:
        time.sleep(FULL_COLLECTION_SECONDS)
        gc.collect()


def _save_and_exit_on_signals(app: Flask) -> None:
    """Sockets stay open for as long as their pages do, so waiting for requests to end would be waiting for ever."""
    stopping = threading.Lock()

    def stop(*_: Any) -> None:
        if stopping.acquire(blocking=False):  # Ctrl-C signals the worker, and then the master does too.
            app.extensions["studio"].close()
            os._exit(0)

    for name in ("SIGINT", "SIGTERM", "SIGQUIT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), stop)


def _run_gunicorn(listener: socket.socket, start: Callable[[], Flask]) -> None:
    from gunicorn.app.base import BaseApplication

    settings = {
        "bind": f"fd://{listener.detach()}",
        "worker_class": "gthread",
        "threads": LIMITS.sockets + 100,
        "timeout": 0,  # Compiling kernels on a slow computer must not look like a hang.
        "graceful_timeout": 30,
        "loglevel": "warning",
        "control_socket_disable": True,
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name in settings.keys() & self.cfg.settings.keys():
                self.cfg.set(name, settings[name])

        def load(self) -> Flask:
            return start()

    Server().run()
