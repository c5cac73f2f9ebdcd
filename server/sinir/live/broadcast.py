"""Passes one stream of frames on to many followers.

A frame holds only what changed, and a follower may skip some, or join late. So the latest of each part is kept, with
the number of the frame that brought it. What a follower lacks is packed once for all who lack the same. Like a viewer,
each follower has at most one frame on its way.
"""

import json
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from sinir.live.frames import pack
from sinir.live.viewer import Send

REMEMBERED_FRAMES = 200  # A follower who is further behind gets the whole error curve again.

Packed = tuple[str, bytes]


@dataclass(eq=False)
class Follower:
    send: Send
    tell_of_end: Callable[[], None]
    number: int = 0  # Of the last frame that was sent.
    busy: bool = False


class Broadcast:
    def __init__(self) -> None:
        self.followers: set[Follower] = set()
        self._lock = threading.RLock()
        self._number = 0
        self._parts: dict[str, Any] = {}
        self._numbers: dict[str, int] = {}
        self._keeps: deque[int] = deque(maxlen=REMEMBERED_FRAMES)  # How much of the curve each frame left as it was.
        self._packed: dict[int, Packed] = {}

    def take(self, header: str, arrays: bytes) -> None:
        frame = _unpacked(header, arrays)
        with self._lock:
            self._number += 1
            self._merge(frame)
            self._packed = {self._number - 1: (header, arrays)}
            followers = list(self.followers)
        for follower in followers:
            self._serve(follower)

    def since(self, number: int) -> Packed:
        """The frame that brings someone who has that one up to date. Nobody has frame 0."""
        with self._lock:
            if number not in self._packed:
                frame = {name: part for name, part in self._parts.items() if self._numbers[name] > number}
                if "history" in frame:
                    frame["history"] = self._curve_since(number)
                self._packed[number] = pack(frame)
            return self._packed[number]

    def add(self, follower: Follower) -> None:
        with self._lock:
            self.followers.add(follower)
        self._serve(follower)

    def remove(self, follower: Follower) -> None:
        with self._lock:
            self.followers.discard(follower)

    def end(self) -> None:
        with self._lock:
            followers, self.followers = self.followers, set()
        for follower in followers:
            follower.tell_of_end()

    def _serve(self, follower: Follower) -> None:
        def acknowledged(*_: Any) -> None:
            follower.busy = False
            self._serve(follower)

        with self._lock:
            if follower.busy or follower.number == self._number or follower not in self.followers:
                return
            packed = self.since(follower.number)
            follower.busy, follower.number = True, self._number
        follower.send(*packed, acknowledged)

    def _merge(self, frame: dict[str, Any]) -> None:
        """As the page does, in static/model/state.js."""
        held, news = self._parts.get("history"), frame.get("history")
        self._keeps.appendleft(news["keep"] if news else len(held["epochs"]) if held else 0)
        if held and news:
            keep = news["keep"]
            news["epochs"] = np.append(held["epochs"][:keep], news["epochs"])
            news["curves"] = [np.append(a[:keep], b) for a, b in zip(held["curves"], news["curves"], strict=True)]
        if "document" in frame:
            frame["document"] = self._parts.get("document", {}) | frame["document"]
        self._parts |= frame
        self._numbers |= dict.fromkeys(frame, self._number)

    def _curve_since(self, number: int) -> dict[str, Any]:
        whole: dict[str, Any] = self._parts["history"]
        missed = self._number - number
        keep = min(islice(self._keeps, missed)) if missed <= len(self._keeps) else 0
        return whole | {"keep": keep, "epochs": whole["epochs"][keep:], "curves": [c[keep:] for c in whole["curves"]]}


def _unpacked(header: str, arrays: bytes) -> dict[str, Any]:
    def resolved(value: dict[str, Any]) -> Any:
        is_array = value.keys() == {"$array", "offset", "length"}
        return np.frombuffer(arrays, value["$array"], value["length"], value["offset"]) if is_array else value

    frame: dict[str, Any] = json.loads(header, object_hook=resolved)
    return frame
