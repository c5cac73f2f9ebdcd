"""A run's state as bytes, exactly and quickly: JSON, followed by the arrays that it refers to. There is no pickle."""

import json
from dataclasses import fields
from typing import Any

import numpy as np

from sinir.rules import RULES
from sinir.training.history import History
from sinir.training.options import Options
from sinir.training.state import Best, Change, RunState
from sinir.training.tally import Tally

_TYPES: dict[str, Any] = {
    each.__name__: each for each in (RunState, Best, Change, History, Tally, Options, *RULES.values())
}


def pack(value: Any) -> bytes:
    blobs: list[bytes] = []

    def plain(part: Any) -> Any:
        if isinstance(part, np.ndarray | bytes):
            blobs.append(part if isinstance(part, bytes) else part.tobytes())
            form = None if isinstance(part, bytes) else [part.dtype.str, part.shape]
            return {"$blob": len(blobs[-1]), "form": form}
        if type(part) in _TYPES.values():
            members = {each.name: plain(getattr(part, each.name)) for each in fields(part) if each.init}
            return {"$type": type(part).__name__, "members": members}
        if isinstance(part, tuple):
            return {"$tuple": [*map(plain, part)]}
        if isinstance(part, dict):  # As pairs, so that no key of the user's can pass for one of the marks.
            return {"$dict": [[name, plain(each)] for name, each in part.items()]}
        return part  # A list holds only what JSON can.

    return b"".join([json.dumps(plain(value), default=np.generic.item).encode(), b"\n", *blobs])


def unpack(content: bytes) -> Any:
    offset = content.index(b"\n") + 1

    def whole(part: Any) -> Any:
        nonlocal offset
        match part:
            case {"$blob": size, "form": form}:
                blob, offset = content[offset : offset + size], offset + size
                return np.frombuffer(blob, form[0]).reshape(form[1]).copy() if form else blob
            case {"$type": name, "members": members}:
                return _TYPES[name](**{name: whole(each) for name, each in members.items()})
            case {"$tuple": parts}:
                return tuple(map(whole, parts))
            case {"$dict": pairs}:
                return {name: whole(each) for name, each in pairs}
        return part

    return whole(json.loads(content[:offset]))
