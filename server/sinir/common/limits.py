"""Every limit that an operator can set. `sockets` is set by SINIR_MOST_SOCKETS, and so on."""

import os
from dataclasses import dataclass, fields

from sinir.common.problems import SinirError, quoted

MB = 1024 * 1024


class LimitError(SinirError):
    """The same request may be taken later, when there is room."""


@dataclass
class Limits:
    # Of one network, table or sweep, wherever it is made.
    neurons: int = 50_000
    links: int = 2_000_000
    cells: int = 60_000_000
    trials: int = 5000

    # Of one request or socket message.
    file_mb: int = 256
    message_mb: int = 16
    nesting: int = 32
    json_parts: int = 1_000_000  # Lists and objects, which take far more memory than their text.

    # A browser's limits are easily dodged by dropping its cookie, so each has a wider one behind it. Those for an
    # address leave room for a school.
    storage_mb: int = 50_000
    storage_mb_per_address: int = 25_000
    storage_mb_per_browser: int = 2000
    open_projects: int = 5000
    open_projects_per_browser: int = 200
    runs: int = 400
    runs_per_browser: int = 20
    sockets: int = 600
    sockets_per_address: int = 500
    sockets_per_browser: int = 30
    requests_per_address: int = 20_000  # In a minute, like the next two.
    requests_per_browser: int = 1200
    events_per_socket: int = 20_000

    @classmethod
    def from_environment(cls) -> "Limits":
        limits = cls()
        for each in fields(cls):
            if text := os.environ.get(variable := f"SINIR_MOST_{each.name.upper()}"):
                if not text.isdecimal() or not int(text):
                    raise SinirError(f"{variable} must be a whole number from 1, not {quoted(text)}.")
                setattr(limits, each.name, int(text))
        return limits


LIMITS = Limits.from_environment()
