"""Keeps projects for their owners."""

import hashlib
import secrets
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, create_engine, event, select, update
from sqlalchemy.orm import sessionmaker

from sinir.project.file import from_bytes, to_bytes
from sinir.project.project import Project
from sinir.storage.models import StoredProject
from sinir.storage.sketch import sketch


class NotFoundError(LookupError):
    """Also stands for what belongs to someone else, whose existence is none of the asker's business."""


def new_token() -> str:
    """128 random bits: for ids in addresses, and for keys."""
    return secrets.token_hex(16)


def digest(token: str) -> str:
    """Keys are stored as digests, so that a copy of the database gives away no key."""
    return hashlib.sha256(token.encode()).hexdigest()


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.engine = create_engine(URL.create("sqlite", database=str(folder / "sinir.db")), hide_parameters=True)
        event.listen(self.engine, "connect", lambda connection, _: connection.execute("PRAGMA journal_mode=WAL"))
        self._transaction = sessionmaker(self.engine).begin
        with self.engine.begin() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "sinir.storage:migrations")
            command.upgrade(config, "head")

    def save(self, project_id: str, owner: str, project: Project, revision: int) -> None:
        values = {"title": project.title, "revision": revision, "saved_at": datetime.now(UTC)}
        values |= {"content": to_bytes(project), "sketch": sketch(project.graph)}
        with self._transaction() as database:
            change = update(StoredProject).filter_by(id=project_id, owner=owner).values(values)
            if not database.scalar(change.returning(StoredProject.id)):
                database.add(StoredProject(id=project_id, owner=owner, **values))

    def open(self, project_id: str, owner: str) -> tuple[Project, int]:
        """The project and its revision."""
        with self._transaction() as database:
            stored = database.scalar(select(StoredProject).filter_by(id=project_id, owner=owner))
            if stored is None:
                raise NotFoundError("This browser has no such network. To pass one on, use its Share button.")
            return from_bytes(stored.content), stored.revision

    def projects_of(self, owner: str) -> list[dict[str, Any]]:
        """The latest first."""
        names = ("id", "title", "saved_at", "deleted", "sketch")
        columns = select(*(getattr(StoredProject, name) for name in names)).filter_by(owner=owner)
        with self._transaction() as database:
            rows = database.execute(columns.order_by(StoredProject.saved_at.desc()))
            return [{**row._asdict(), "saved_at": row.saved_at.replace(tzinfo=UTC).isoformat()} for row in rows]

    def set_deleted(self, project_id: str, owner: str, deleted: bool) -> None:
        with self._transaction() as database:
            database.execute(update(StoredProject).filter_by(id=project_id, owner=owner).values(deleted=deleted))
