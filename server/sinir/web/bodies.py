"""Refuses a body that is too large, or JSON that would unfold into too much, before it is parsed."""

import json
from typing import Any

import numpy as np
from flask import Request, request

from sinir.common.limits import LIMITS, MB
from sinir.common.problems import SinirError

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
    encoding = json.detect_encoding(content)
    text = content if encoding.startswith("utf-8") else content.decode(encoding, "replace").encode()
    if b"\\" in text:
        text = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    steps = np.frombuffer(text.translate(_STEPS, _ALL_BUT_STRUCTURE), np.int8)
    is_quote = steps == 0
    steps = steps[~(np.logical_xor.accumulate(is_quote) | is_quote)]
    if len(steps) > 2 * LIMITS.json_parts:
        raise SinirError(f"JSON can have at most {LIMITS.json_parts:,} lists and objects.")
    if steps.cumsum().max(initial=0) > LIMITS.nesting:
        raise SinirError(f"JSON can be nested at most {LIMITS.nesting} deep.")
    return content
