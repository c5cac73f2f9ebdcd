"""Who can reach the server, and by which names."""

import ipaddress
import os
import re
import socket
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import ifaddr

from sinir.common.problems import SinirError, quoted

HOST = r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::\d{1,5})?"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def url_of(host: str, port: int | None) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"


def _public_url() -> str | None:
    """Written as a browser writes an origin."""
    url = os.environ.get("SINIR_PUBLIC_URL", "").lower().rstrip("/")
    if url and not re.fullmatch(f"https?://{HOST}", url):
        raise SinirError(f"SINIR_PUBLIC_URL must be like https://sinir.example, with no path, not {quoted(url)}.")
    return url.removesuffix(":443" if url.startswith("https") else ":80") or None


def _proxies() -> int:
    count = os.environ.get("SINIR_PROXIES") or "0"
    if not count.isdecimal():
        raise SinirError(f"SINIR_PROXIES must be a whole number, not {quoted(count)}.")
    return int(count)


@dataclass(frozen=True)
class Reach:
    host: str  # What the server listens on.
    public_url: str | None = field(default_factory=_public_url)
    proxies: int = field(default_factory=_proxies)  # How many stand in front, each adding to X-Forwarded-For.

    @property
    def is_local(self) -> bool:
        return is_loopback(self.host) and not self.public_url

    @property
    def is_everywhere(self) -> bool:
        address = _address(self.host)
        return bool(address and address.is_unspecified)

    def is_public_name(self, name: str) -> bool:
        return name == urlsplit(self.public_url or "").hostname

    def answers_to(self, name: str) -> bool:
        """Any other name could be a foreign site's, pointed at this computer so that its pages can read from it."""
        if is_loopback(name) or self.is_public_name(name):
            return True
        own = socket.gethostname().lower()
        return not is_loopback(self.host) and bool(_address(name) or name in (self.host.lower(), own, f"{own}.local"))

    def url_for_others(self, own_url: str) -> str:
        """The server's address as others would type it, given the one by which it was reached."""
        parts = urlsplit(own_url)
        if self.public_url or not (self.is_everywhere and is_loopback(parts.hostname or "")):
            return self.public_url or own_url.rstrip("/")
        addresses = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str))
        usable = (each for each in addresses if not is_loopback(each) and not ipaddress.ip_address(each).is_link_local)
        return url_of(next(usable, socket.gethostname()), parts.port)
