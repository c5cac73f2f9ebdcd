"""Turns away requests that another site's page makes. It is outermost, as the socket's requests bypass Flask."""

import json
import re
import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Response

from sinir.common.limits import LIMITS
from sinir.web.reach import HOST, Reach

SPARE_SOCKETS = 32  # Past the limit, these get far enough to be told so in words that the page can show.


class Guard:
    def __init__(self, app: WSGIApplication, reach: Reach) -> None:
        self._app, self._reach = app, reach
        self._socket_threads = threading.Semaphore(LIMITS.sockets + SPARE_SOCKETS)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if refusal := self._refusal(environ):
            return _refuse(refusal, 403)(environ, start_response)
        if "\0" in (path := environ.get("PATH_INFO", "")):  # PostgreSQL fails on an id that holds one.
            return _refuse("There is nothing at this address.", 404)(environ, start_response)
        if not path.startswith("/socket.io"):
            return self._app(environ, start_response)
        # Weights hardly compress, and trying costs far more time than sending them.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        # A socket holds its thread until it closes, even if it never says a word.
        if not self._socket_threads.acquire(blocking=False):
            return _refuse("The server has too many connections.", 429)(environ, start_response)
        try:
            return self._app(environ, start_response)
        finally:
            self._socket_threads.release()

    def _refusal(self, environ: WSGIEnvironment) -> str | None:
        host, origin = environ.get("HTTP_HOST", "").lower(), environ.get("HTTP_ORIGIN")
        parts, public_url = re.fullmatch(HOST, host), self._reach.public_url
        if not parts or not self._reach.answers_to(name := parts["v6"] or parts["name"]):
            return "Sinir does not answer to this host name. Use the address that it printed when it started."
        if public_url and self._reach.is_public_name(name):
            environ["wsgi.url_scheme"] = public_url.partition(":")[0]  # A proxy may have taken the encryption off.
        is_foreign = origin is not None and origin.lower() not in (f"{environ['wsgi.url_scheme']}://{host}", public_url)
        is_write = environ["REQUEST_METHOD"] not in ("GET", "HEAD")
        if is_foreign or (is_write and environ.get("HTTP_SEC_FETCH_SITE") in ("cross-site", "same-site")):
            return "Sinir does not take requests from other sites' pages."
        return None


def _refuse(message: str, status: int) -> Response:
    return Response(json.dumps({"message": message}), status, mimetype="application/json")
