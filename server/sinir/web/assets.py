"""The page's scripts: how a browser finds them, and which build of them this is."""

import base64
import hashlib
import json
import mimetypes
from functools import cache
from importlib.resources import files
from pathlib import Path

from sinir.live.catalogue import catalogue

FOLDER = Path(str(files("sinir.static")))
IMPORT_MAP = json.dumps(
    {
        "imports": {
            "preact": "/static/vendor/preact/preact.mjs",
            "preact/hooks": "/static/vendor/preact/hooks.mjs",
            "@preact/signals": "/static/vendor/@preact/signals/signals.mjs",
            "@preact/signals-core": "/static/vendor/@preact/signals-core/signals-core.mjs",
            "htm": "/static/vendor/htm/htm.mjs",
            "socket.io-client": "/static/vendor/socket.io-client/socket.io.esm.min.js",
            "uplot": "/static/vendor/uplot/uPlot.esm.js",
            "lucide": "/static/vendor/lucide/icons.mjs",
        }
    }
)
IMPORT_MAP_HASH = base64.b64encode(hashlib.sha256(IMPORT_MAP.encode()).digest()).decode()

# Browsers refuse modules of any other type, and some systems' own tables say text/plain.
for _suffix in (".js", ".mjs"):
    mimetypes.add_type("text/javascript", _suffix)


@cache
def modules() -> list[str]:
    """Every module, for the browser to fetch at once rather than import by import."""
    return sorted(path.relative_to(FOLDER).as_posix() for path in FOLDER.rglob("*") if path.suffix in (".js", ".mjs"))


@cache
def build() -> str:
    """A page with other scripts, or another catalogue, would misread this server's frames."""
    scripts = b"".join((FOLDER / module).read_bytes() for module in modules())
    return hashlib.sha256(scripts + json.dumps(catalogue()).encode()).hexdigest()[:16]
