"""The database's tables. A change here needs a migration in migrations/versions."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, DateTime, String
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

REVISION = "1"  # Of the latest migration.


class Base(DeclarativeBase):
    pass


class StoredProject(Base):
    __tablename__ = "projects"

    id: Mapped[str] = mapped_column(String(32), primary_key=True)
    owner: Mapped[str] = mapped_column(String(64), index=True)  # The digest of a browser's key.
    title: Mapped[str]
    revision: Mapped[int]
    stamp: Mapped[str] = mapped_column(String(32))  # Random, and new with each save.
    receipts: Mapped[dict[str, int]] = mapped_column(JSON)  # See State.receipts.
    saved_at: Mapped[datetime] = mapped_column(DateTime(timezone=True))
    deleted: Mapped[bool] = mapped_column(default=False)  # Set aside, and still there to be restored.
    sketch: Mapped[dict[str, Any]] = mapped_column(JSON)
    content: Mapped[bytes]  # The project file.


class StoredShare(Base):
    __tablename__ = "shares"

    id: Mapped[str] = mapped_column(String(32), primary_key=True)
    owner: Mapped[str | None] = mapped_column(String(64), index=True)
    title: Mapped[str]
    with_rows: Mapped[bool]
    hidden: Mapped[list[str]] = mapped_column(JSON)
    presents: Mapped[str | None] = mapped_column(String(32))
    source: Mapped[str | None] = mapped_column(String(64))
    revoke_digest: Mapped[str] = mapped_column(String(64))
    created_at: Mapped[datetime] = mapped_column(DateTime(timezone=True))
    picture: Mapped[bytes | None]  # Drawn when it is first asked for.
    content: Mapped[bytes | None]  # A presentation has none.


class StoredRevocation(Base):
    """So that restoring a backup brings no revoked link back."""

    __tablename__ = "revocations"

    id: Mapped[str] = mapped_column(String(32), primary_key=True)


class StoredOrigin(Base):
    """All that a browser keeps counts towards the address from which it first stored something."""

    __tablename__ = "origins"

    browser: Mapped[str] = mapped_column(String(64), primary_key=True)
    address: Mapped[str] = mapped_column(String(64), index=True)  # Its digest.


class StoredKey(Base):
    """Only browsers that have made or used a recovery key are here."""

    __tablename__ = "keys"

    digest: Mapped[str] = mapped_column(String(64), primary_key=True)
    library: Mapped[str] = mapped_column(String(32), index=True)
    recovers: Mapped[bool]  # A recovery key, as against a browser's.
