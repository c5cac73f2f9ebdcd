"""What a page does on its socket, without the browser. It has no threads, so hundreds of them cost little."""

import json
import re
import secrets
import selectors
import time
from itertools import count

import requests
import websocket

_PACKET = re.compile(r"4(\d)(?:\d+-)?(\d*)")  # Socket.IO's type, its attachments and its id.


class Tab:
    def __init__(self, url, key=None, query=""):
        self.url, self.key = url, key or secrets.token_hex(16)
        self.status, self.frames, self.pictures, self.on_frame = None, 0, 0, None
        self._ids, self._answers = count(), {}
        self.socket = websocket.create_connection(
            f"ws{url[4:]}/socket.io/?EIO=4&transport=websocket{query}",
            timeout=90,
            cookie=f"sinir_key={self.key}",
            skip_utf8_validation=True,
        )
        self.socket.recv()
        self.socket.send("40")
        if not (greeting := self.socket.recv()).startswith("40"):
            self.close()
            raise ConnectionRefusedError(greeting)

    def http(self, method, address, **options):
        response = requests.request(method, self.url + address, cookies={"sinir_key": self.key}, **options)
        response.raise_for_status()
        return response

    def open_file(self, content):
        self.ask("open", project=self.http("POST", "/api/projects", data=content).json()["id"])
        return self.until(lambda status: status)

    def file(self):
        return self.http("GET", f"/api/projects/{self.status['id']}").content

    def send(self, event, **message):
        self.socket.send(f"42{(number := next(self._ids))}{json.dumps([event, message])}")
        return number

    def answer_to(self, text):
        """To any text in the place of an event."""
        self.socket.send(f"42{(number := next(self._ids))}{text}")
        while number not in self._answers:
            self.receive()
        return self._answers.pop(number)

    def ask(self, event, **message):
        answer = self.answer_to(json.dumps([event, message]))
        assert "problem" not in answer, answer
        return answer

    def until(self, condition):
        while not (self.status and condition(self.status)):
            self.receive()
        return self

    def receive(self):
        packet = self.socket.recv()
        if packet == "2":
            self.socket.send("3")
        elif packet == "":
            raise ConnectionError("The server closed the socket.")
        elif isinstance(packet, str) and (head := _PACKET.match(packet)):
            content = json.loads(packet[head.end() :] or "[0]")
            if head[1] == "3":
                self._answers[int(head[2])] = content[0]
            elif content[0] == "frame":
                self._take(content[1], head[2])

    def _take(self, header, number):
        if number:
            self.socket.send(f"43{number}[]")
        self.header = header
        self.status = json.JSONDecoder().raw_decode(header, len('{"status": '))[0]
        self.frames += 1
        self.pictures += '"results": ' in header
        if self.on_frame:
            self.on_frame(self.status)

    def close(self):
        self.socket.shutdown()


def attend(tabs, seconds, between=lambda: None):
    """Takes frames on all the tabs for that long."""
    with selectors.DefaultSelector() as selector:
        for tab in tabs:
            selector.register(tab.socket.sock, selectors.EVENT_READ, tab)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            for key, _ in selector.select(0.01):
                key.data.receive()
            between()
