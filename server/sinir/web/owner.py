"""Whose request it is. There are no accounts: a browser holds a random key, in a cookie that scripts cannot read."""

import re
from datetime import timedelta

from flask import Blueprint, Response, g, request
from flask.typing import ResponseReturnValue

from sinir.live.session import GUEST, Session
from sinir.project.fields import Strict, load, text
from sinir.storage.database import DatabaseError
from sinir.storage.store import digest, new_token
from sinir.web.context import libraries, studio

COOKIE = "sinir_key"
LIFETIME = timedelta(days=400)  # The most that browsers allow. Each visit renews it.

blueprint = Blueprint("owner", __name__)


class RecoverySchema(Strict):
    key = text(100, required=True)


def known_owner() -> str | None:
    """An embedded page has a guest's key in place of the cookie, which browsers keep from other sites' frames."""
    if guest := _guest_key():
        return GUEST + digest(guest)[:32]
    key = request.cookies.get(COOKIE, "")
    return digest(key) if re.fullmatch("[0-9a-f]{32}", key) else None


def owner() -> str:
    """The browser that made the request, which is given a key if it has none."""
    if _guest_key():
        return str(known_owner())
    if "key" not in g:
        g.key = request.cookies[COOKIE] if known_owner() else new_token()
    return digest(g.key)


def owners() -> list[str]:
    """With the browsers that a recovery key has joined it to."""
    return libraries().owners(owner())


def session_of(project_id: str) -> Session:
    """The one way to a private project."""
    try:
        its_owner = libraries().owner_of(project_id, owner())
    except DatabaseError:  # What this browser has open can still be downloaded.
        its_owner = owner()
    return studio().session(project_id, its_owner)


@blueprint.post("/api/recovery-key")
def new_recovery_key() -> ResponseReturnValue:
    """A key that opens this browser's library in another. Earlier ones stop working."""
    return {"key": "-".join(re.findall("....", libraries().new_recovery_key(owner())))}, 201


@blueprint.post("/api/recovery")
def recover() -> ResponseReturnValue:
    """Joins this browser's library and the one that a recovery key opens."""
    libraries().join(owner(), re.sub(r"[\s-]", "", load(RecoverySchema(), request.get_json())["key"].lower()))
    return "", 204


@blueprint.after_app_request
def _hand_over_key(response: Response) -> Response:
    if "key" in g:
        response.set_cookie(COOKIE, g.key, LIFETIME, httponly=True, samesite="Lax", secure=request.is_secure)
        response.cache_control.no_store = True
    return response


def _guest_key() -> str | None:
    """A page cannot give its socket a header."""
    return request.args.get("guest") if request.path.startswith("/socket.io") else request.headers.get("Sinir-Guest")
