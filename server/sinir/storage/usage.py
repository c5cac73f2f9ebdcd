"""How much is stored: by some browsers, from one address, or on the whole server."""

from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import Engine, Select, func, insert, select
from sqlalchemy.exc import IntegrityError

from sinir.storage.models import StoredOrigin, StoredProject, StoredShare
from sinir.storage.store import digest


class Usage:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def bytes_kept(self, owners: Collection[str] | Select[str] | None = None) -> int:
        """In projects and links. Without `owners`: on the whole server."""
        total = 0
        with self._engine.connect() as database:
            for table in (StoredProject, StoredShare):
                query = select(func.sum(func.length(table.content)))
                total += database.scalar(query if owners is None else query.where(table.owner.in_(owners))) or 0
        return total

    def bytes_from(self, address: str, browser: str) -> int:
        """Of all browsers with this one's origin, which is `address` unless it has one already."""
        origin = self._origin(browser) or digest(address)
        return self.bytes_kept(select(StoredOrigin.browser).filter_by(address=origin))

    def note_origin(self, address: str, browser: str) -> None:
        if not self._origin(browser):
            with suppress(IntegrityError), self._engine.begin() as database:  # Another of its tabs may be quicker.
                database.execute(insert(StoredOrigin), {"browser": browser, "address": digest(address)})

    def _origin(self, browser: str) -> str | None:
        with self._engine.connect() as database:
            return database.scalar(select(StoredOrigin.address).filter_by(browser=browser))
