"""Keeps snapshots for whoever has the link."""

from datetime import UTC, datetime

from sqlalchemy import Engine, delete, select
from sqlalchemy.orm import sessionmaker

from sinir.project.file import to_bytes
from sinir.project.project import Project
from sinir.storage.models import StoredShare
from sinir.storage.store import NotFoundError, digest, new_token


class Shares:
    def __init__(self, engine: Engine) -> None:
        self._transaction = sessionmaker(engine).begin

    def add(self, project: Project, owner: str | None) -> tuple[str, str]:
        """Stores a fixed snapshot, and returns its id and the token that revokes it."""
        share_id, token = new_token(), new_token()
        stored = StoredShare(id=share_id, owner=owner, title=project.title, revoke_digest=digest(token))
        stored.created_at, stored.content = datetime.now(UTC), to_bytes(project)
        with self._transaction() as database:
            database.add(stored)
        return share_id, token

    def file(self, share_id: str) -> bytes:
        with self._transaction() as database:
            content = database.scalar(select(StoredShare.content).filter_by(id=share_id))
        if content is None:
            raise NotFoundError("There is no shared network at this address. The link may be cut short, or revoked.")
        return content

    def revoke(self, share_id: str, token: str) -> None:
        removal = delete(StoredShare).filter_by(id=share_id, revoke_digest=digest(token)).returning(StoredShare.id)
        with self._transaction() as database:
            if not database.scalar(removal):
                raise NotFoundError("There is no shared network with this id and revoke token.")
