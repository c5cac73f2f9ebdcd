"""Refuses a body that is too large, or JSON that would unfold into too much, before it is parsed."""

import json
from typing import Any

import numpy as np
from flask import Request, request

from sinir.common.limits import LIMITS, MB
from sinir.common.problems import SinirError

CHUNK = MB
_ALL_BUT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_STEPS = bytes.maketrans(b'[{]}"', bytes([1, 1, 255, 255, 0]))  # As signed bytes: one deeper, or one back out.


class CheckedRequest(Request):
    def get_json(self, *arguments: Any, **options: Any) -> Any:
        check_json(self.get_data())
        return super().get_json(*arguments, **options)


def file_body() -> bytes:
    """A project or a table, which may be larger than other bodies."""
    request.max_content_length = LIMITS.file_mb * MB
    return request.get_data()


def check_json(content: bytes) -> bytes:
    if len(content) < CHUNK and content.count(b"[") + content.count(b"{") <= LIMITS.nesting:
        return content  # Nearly every socket message ends here.
    encoding = json.detect_encoding(content)
    text = content if encoding.startswith("utf-8") else content.decode(encoding, "replace").encode()
    if b"\\" in text:
        text = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    in_string, depth, brackets = False, 0, 0
    for start in range(0, len(text), CHUNK):
        steps = np.frombuffer(text[start : start + CHUNK].translate(_STEPS, _ALL_BUT_STRUCTURE), np.int8)
        in_strings = np.logical_xor.accumulate(np.append(in_string, steps == 0))
        depths = np.append(depth, steps[~in_strings[1:] & (steps != 0)]).cumsum()
        in_string, depth, brackets = in_strings[-1], depths[-1], brackets + len(depths) - 1
        if depths.max() > LIMITS.nesting:
            raise SinirError(f"JSON can be nested at most {LIMITS.nesting} deep.")
        if brackets > 2 * LIMITS.json_parts:
            raise SinirError(f"JSON can have at most {LIMITS.json_parts:,} lists and objects.")
    return content
