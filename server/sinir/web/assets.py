"""The page's scripts and styles: how a browser finds them, and which build of them this is.

Their addresses name the build, so a browser can keep them, and opens its next page without asking for each again.
"""

import base64
import hashlib
import json
import mimetypes
from functools import cache
from importlib.resources import files
from pathlib import Path

from sinir.live.catalogue import catalogue

FOLDER = Path(str(files("sinir.static")))
LIBRARIES = {
    "preact": "vendor/preact/preact.mjs",
    "preact/hooks": "vendor/preact/hooks.mjs",
    "@preact/signals": "vendor/@preact/signals/signals.mjs",
    "@preact/signals-core": "vendor/@preact/signals-core/signals-core.mjs",
    "htm": "vendor/htm/htm.mjs",
    "socket.io-client": "vendor/socket.io-client/socket.io.esm.min.js",
    "uplot": "vendor/uplot/uPlot.esm.js",
    "lucide": "vendor/lucide/icons.mjs",
}

# Browsers refuse modules of any other type, and some systems' own tables say text/plain.
for _suffix in (".js", ".mjs"):
    mimetypes.add_type("text/javascript", _suffix)


@cache
def _names(*suffixes: str) -> list[str]:
    return sorted(path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*") if path.suffix in suffixes)


def modules() -> list[str]:
    """Every module, for the browser to fetch at once rather than import by import."""
    return _names(".js", ".mjs")


@cache
def build() -> str:
    """A page with other scripts, or another catalogue, would misread this server's frames."""
    contents = b"".join((FOLDER / name).read_bytes() for name in [*modules(), *_names(".css")])
    return hashlib.sha256(contents + json.dumps(catalogue()).encode()).hexdigest()[:16]


def asset(name: str) -> str:
    return f"/static/{name}?build={build()}"


@cache
def import_map() -> str:
    names = LIBRARIES | {f"/static/{name}": name for name in modules()}
    return json.dumps({"imports": {imported: asset(name) for imported, name in names.items()}})


@cache
def import_map_hash() -> str:
    return base64.b64encode(hashlib.sha256(import_map().encode()).digest()).decode()
