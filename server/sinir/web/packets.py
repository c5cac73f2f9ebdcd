"""Reads the socket's packets, so that a malformed one gets an answer."""

import json
from typing import Any

from socketio.packet import BINARY_EVENT, EVENT, Packet

from sinir.common.problems import SinirError
from sinir.web.bodies import check_json

UNREADABLE = "unreadable"  # The event that stands in for one which cannot be read. Its message says why.


class _CheckedJson:
    dumps = staticmethod(json.dumps)

    @staticmethod
    def loads(text: str) -> Any:
        try:
            return json.loads(check_json(text.encode(errors="replace")))
        except ValueError as error:
            return [UNREADABLE, str(error) if isinstance(error, SinirError) else "That message is not JSON."]


class CheckedPacket(Packet):  # type: ignore[misc]
    """Socket.IO would drop a malformed event without an answer, and take one named "disconnect" for the real thing."""

    json = _CheckedJson
    data: Any

    def decode(self, encoded_packet: str) -> int:
        attachments: int = super().decode(encoded_packet)
        name = self.data[0] if isinstance(self.data, list) and self.data else None
        if self.packet_type in (EVENT, BINARY_EVENT):
            if not isinstance(name, str) or name in ("connect", "disconnect", "*"):
                self.data = [UNREADABLE, "That is not an event."]
            elif attachments:
                self.data = [UNREADABLE, "A message holds JSON only."]
        return attachments
