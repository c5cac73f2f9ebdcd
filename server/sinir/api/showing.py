"""Opens a network in the editor."""

import atexit
import json
import re
import subprocess
import sys
import webbrowser
from contextlib import suppress
from functools import cache
from urllib.request import ProxyHandler, Request, build_opener

from sinir.api.network import Network
from sinir.common.problems import SinirError
from sinir.project.file import to_bytes

_DIRECT = build_opener(ProxyHandler({}))  # A proxy must not get to see the rows.


def show(network: Network, open_browser: bool = True) -> str:
    """Opens a snapshot of the network, with any table that it holds, and returns its address on this computer.

    The editor is served for as long as the program runs. What you change there is saved among your networks.
    """
    request = Request(f"{_editor()}/api/shares", to_bytes(network.project), {"Content-Type": "application/json"})
    with _DIRECT.open(request) as response:
        link = json.load(response)
    url: str = link["url"]
    atexit.register(_revoke, link["id"], link["revoke_token"])  # It runs before the server is stopped.
    if open_browser:
        webbrowser.open(url)
    return url


def _revoke(link_id: str, token: str) -> None:
    """Or the rows would stay behind an address that nobody could take back."""
    address, headers = f"{_editor()}/api/shares/{link_id}", {"Authorization": f"Bearer {token}"}
    with suppress(OSError):
        _DIRECT.open(Request(address, headers=headers, method="DELETE"), timeout=5).close()


@cache
def _editor() -> str:
    command = [sys.executable, "-m", "sinir", "serve", "--port", "0", "--no-browser"]
    # A session of its own, so that interrupting a notebook's cell does not stop it.
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True)
    atexit.register(server.terminate)
    if not (address := re.search(r"http://\S+", server.stdout.readline() if server.stdout else "")):
        raise SinirError("The editor did not start. Run `sinir` to see why.")
    return address[0]
