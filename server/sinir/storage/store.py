"""Keeps projects for their owners."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import insert, select, update
from sqlalchemy.exc import IntegrityError

from sinir.project.file import from_bytes, to_bytes
from sinir.project.project import Project
from sinir.storage.database import connect
from sinir.storage.models import StoredProject
from sinir.storage.sketch import sketch

NO_SUCH_PROJECT = "This browser has no such network. To pass one on, use its Share button."


class NotFoundError(LookupError):
    """Also stands for what belongs to someone else, whose existence is none of the asker's business."""


class ConflictError(Exception):
    """The stored project is no longer the version that was to be replaced."""


def new_token() -> str:
    """128 random bits: for ids in addresses, and for keys."""
    return secrets.token_hex(16)


def digest(token: str) -> str:
    """Keys are stored as digests, so that a copy of the database gives away no key."""
    return hashlib.sha256(token.encode()).hexdigest()


def storable(title: str) -> str:
    return title.replace("\0", "")  # PostgreSQL's text cannot hold a NUL.


def iso_time(moment: datetime) -> str:
    return moment.replace(tzinfo=moment.tzinfo or UTC).isoformat()  # SQLite keeps no time zone.


class Stored(NamedTuple):
    project: Project
    revision: int
    stamp: str
    receipts: dict[str, int]


class Store:
    def __init__(self, folder: Path, url: str | None = None) -> None:
        self.engine = connect(folder, url)

    def save(
        self,
        project_id: str,
        owner: str,
        project: Project,
        revision: int,
        replacing: str | None = None,
        receipts: dict[str, int] | None = None,
    ) -> str:
        """Returns the new version's stamp, once it is committed. It overwrites only the version with that stamp."""
        stamp, title = new_token(), storable(project.title)
        values = {"title": title, "revision": revision, "saved_at": datetime.now(UTC), "stamp": stamp}
        values |= {"content": to_bytes(project), "sketch": sketch(project.graph), "receipts": receipts or {}}
        with self.engine.begin() as database:
            change = update(StoredProject).filter_by(id=project_id, owner=owner, stamp=replacing)
            if not database.execute(change, values).rowcount:
                try:
                    database.execute(insert(StoredProject), {"id": project_id, "owner": owner, **values})
                except IntegrityError:
                    raise ConflictError from None
        return stamp

    def open(self, project_id: str, owner: str) -> Stored:
        with self.engine.connect() as database:
            row = database.execute(select(StoredProject).filter_by(id=project_id, owner=owner)).first()
        if row is None:
            raise NotFoundError(NO_SUCH_PROJECT)
        return Stored(from_bytes(row.content), row.revision, row.stamp, row.receipts)

    def stamps(self, project_ids: Collection[str]) -> dict[str, str]:
        with self.engine.connect() as database:
            rows = database.execute(
                select(StoredProject.id, StoredProject.stamp).where(StoredProject.id.in_(project_ids))
            )
            return {row.id: row.stamp for row in rows}

    def projects_of(self, owner: str) -> list[dict[str, Any]]:
        """The latest first."""
        names = ("id", "title", "saved_at", "deleted", "sketch")
        columns = select(*(getattr(StoredProject, name) for name in names)).filter_by(owner=owner)
        with self.engine.connect() as database:
            rows = database.execute(columns.order_by(StoredProject.saved_at.desc()))
            return [{**row._asdict(), "saved_at": iso_time(row.saved_at)} for row in rows]

    def set_deleted(self, project_id: str, owner: str, deleted: bool) -> None:
        with self.engine.begin() as database:
            database.execute(update(StoredProject).filter_by(id=project_id, owner=owner).values(deleted=deleted))
