"""From a file's bytes to a project. The format is told from the content."""

import io
from dataclasses import replace

import numpy as np

from sinir.common.problems import SinirError
from sinir.exchange import fann, pak, snns
from sinir.project.file import from_bytes, title_of
from sinir.project.project import Project

MOST_BYTES = 200_000_000  # Of another program's file. FANN takes less than half of that for the largest network.
_HEAD = 65_536
_FORMATS = (fann, snns, pak)


def read_project(content: bytes, file_name: str = "") -> Project:
    """A Sinir project file, a FANN or SNNS network, or a SOM_PAK or LVQ_PAK code book."""
    head = _text(content[:_HEAD])
    if not head:
        raise SinirError("This file is empty.")
    # JSON may be in UTF-16 or UTF-32.
    if head.lstrip("\ufffd\0 \t\n").startswith(("{", "[")):
        return from_bytes(content)
    for module in _FORMATS:
        if module.recognises(head):
            if len(content) > MOST_BYTES:
                raise SinirError(f"Another program's network file can have at most {MOST_BYTES // 10**6} MB.")
            with np.errstate(all="ignore"):  # The graph refuses a number that overflows.
                project: Project = module.read(_text(content))
            return replace(project, title=title_of(file_name)) if file_name else project
    raise SinirError(
        "This is not a network that Sinir can open. It opens its own project files, FANN and SNNS networks, "
        "and SOM_PAK and LVQ_PAK code books, as UTF-8 text."
    )


def _text(content: bytes) -> str:
    """These formats are ASCII but for names, and a name in an older encoding must not cost the network."""
    return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", "replace").read().lstrip()
