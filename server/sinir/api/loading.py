"""Opens a network from a file, a share link or scikit-learn."""

import os
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

from sinir.api.network import Network
from sinir.common.problems import SinirError
from sinir.exchange import scikit
from sinir.exchange.importing import read_project
from sinir.project.privacy import has_own_rows


def load(source: str | os.PathLike[str] | Any) -> Network:
    """Takes a share link, a fitted scikit-learn MLP, or the path of a Sinir, FANN, SNNS, SOM_PAK or LVQ_PAK file."""
    if not isinstance(source, str | os.PathLike):
        return Network.of(scikit.read(source))
    if isinstance(source, str) and source.startswith(("http://", "https://")):
        return Network.of(read_project(_download(source)))
    network = Network.of(read_project(Path(source).read_bytes()))
    if has_own_rows(network.project):
        network.files_with_rows.add(Path(source).resolve())
    return network


def _download(link: str) -> bytes:
    parts = urlsplit(link)
    address = parts._replace(path=parts.path.rstrip("/").removesuffix(".json") + ".json").geturl()
    try:
        with urlopen(address, timeout=60) as response:
            return bytes(response.read())
    except HTTPError as error:
        raise SinirError(f"There is no shared network at {link} (HTTP status {error.code}).") from None
