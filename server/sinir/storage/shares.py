"""Keeps links: fixed snapshots, and presentations of a project as it changes."""

from collections.abc import Collection
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Engine, Select, delete, insert, select, update

from sinir.storage.models import StoredRevocation, StoredShare
from sinir.storage.store import NotFoundError, digest, new_token

_GONE = "There is no shared network at this address. The link may be cut short, or revoked."


@dataclass(frozen=True)
class Link:
    title: str
    owner: str | None
    with_rows: bool  # Whether the owner's own table goes with it.
    hidden: list[str] = field(default_factory=list)  # The controls that its page leaves out.
    presents: str | None = None  # The id of the project that it follows. None for a snapshot.
    source: str | None = None  # A snapshot's digest before it was given a title, to tell that nothing has changed.
    id: str = field(default_factory=new_token)
    created_at: datetime = field(default_factory=lambda: datetime.now(UTC))


class Shares:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def add(self, link: Link, content: bytes | None) -> str:
        """Returns the token that revokes it."""
        token = new_token()
        with self._engine.begin() as database:
            database.execute(insert(StoredShare), {**vars(link), "content": content, "revoke_digest": digest(token)})
        return token

    def link(self, share_id: str) -> Link:
        for link in self._links(_LINKS.filter_by(id=share_id)):
            return link
        raise NotFoundError(_GONE)

    def links_of(self, owners: Collection[str], **alike: Any) -> list[Link]:
        """The latest first."""
        query = _LINKS.where(StoredShare.owner.in_(owners)).filter_by(**alike)
        return self._links(query.order_by(StoredShare.created_at.desc()))

    def file(self, share_id: str) -> bytes:
        if (content := self._bytes(StoredShare.content, share_id)) is None:
            raise NotFoundError(_GONE)
        return content

    def picture(self, share_id: str) -> bytes | None:
        return self._bytes(StoredShare.picture, share_id)

    def change(self, share_id: str, **values: Any) -> None:
        with self._engine.begin() as database:
            database.execute(update(StoredShare).filter_by(id=share_id).values(values))

    def revoke(self, share_id: str, token: str, owners: Collection[str]) -> None:
        is_allowed = (StoredShare.revoke_digest == digest(token)) | StoredShare.owner.in_(owners)
        with self._engine.begin() as database:
            if not database.execute(delete(StoredShare).filter_by(id=share_id).where(is_allowed)).rowcount:
                raise NotFoundError("There is no such link of this browser's, or with this revoke token.")
            database.execute(insert(StoredRevocation), {"id": share_id})

    def _links(self, query: Select[Any]) -> list[Link]:
        with self._engine.connect() as database:
            return [Link(**row._asdict()) for row in database.execute(query)]

    def _bytes(self, column: Any, share_id: str) -> bytes | None:
        with self._engine.connect() as database:
            content: bytes | None = database.scalar(select(column).filter_by(id=share_id))
        return content


_LINKS = select(*(getattr(StoredShare, each.name) for each in fields(Link)))
