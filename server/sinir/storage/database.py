"""Connects to the database, and brings its tables up to date."""

import re
from pathlib import Path

from sqlalchemy import (
    URL,
    Column,
    Connection,
    Engine,
    MetaData,
    String,
    Table,
    create_engine,
    event,
    inspect,
    make_url,
    text,
)
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from sinir.common.problems import SinirError
from sinir.storage.models import REVISION, Base

DatabaseError = (DBAPIError, PoolTimeoutError)
FILE_NAME = "sinir.db"
WAIT_SECONDS = 15  # For a lock, or for a connection.
_MIGRATION_LOCK = 8642
_VERSION = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


class NewerDatabaseError(SinirError):
    pass


def connect(folder: Path, url: str | None = None) -> Engine:
    """PostgreSQL if there is a URL, and otherwise the SQLite file in the folder."""
    if url:
        return _migrated(_postgresql(url))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    engine = sqlite_file(folder / FILE_NAME)
    # With WAL, readers never wait. With FULL, a commit is on the disk before it returns.
    pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
    event.listen(engine, "connect", lambda connection, _: connection.executescript(pragmas))
    return _migrated(engine)


def sqlite_file(path: Path) -> Engine:
    address = URL.create("sqlite", database=str(path))
    return create_engine(address, hide_parameters=True, connect_args={"timeout": WAIT_SECONDS})


def migrate(engine: Engine) -> None:
    """All or nothing, and one process at a time."""
    lock = "BEGIN IMMEDIATE" if engine.name == "sqlite" else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
    with engine.begin() as connection:
        connection.execute(text(lock))
        if not inspect(connection).has_table(_VERSION.name):
            for tables in (Base.metadata, _VERSION.metadata):
                tables.create_all(connection, checkfirst=False)  # Another program's "projects" must not pass for ours.
            connection.execute(_VERSION.insert().values(version_num=REVISION))
        elif connection.scalar(_VERSION.select()) != REVISION:
            upgrade(connection)


def upgrade(connection: Connection) -> None:
    """Alembic is loaded only here, since that would be a tenth of the server's start."""
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "sinir.storage:migrations")
    try:
        command.upgrade(config, "head")
    except CommandError:
        raise NewerDatabaseError("The database is from a newer Sinir. Upgrade Sinir to open it.") from None


def cause_of(error: Exception) -> str:
    """The driver's own first line, such as "database or disk is full"."""
    return str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".")


def public_cause_of(error: Exception) -> str:
    """For visitors, who are not to learn the database's address or user."""
    cause = cause_of(error)
    return "the connection to the database failed" if re.search("connect|resolve", cause) else cause


def _migrated(engine: Engine) -> Engine:
    try:
        migrate(engine)
    except DatabaseError as error:
        raise SinirError(f"The database cannot be opened: {cause_of(error)}.") from None
    return engine


def _postgresql(url: str) -> Engine:
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        address = URL.create("")
    if address.get_backend_name() not in ("postgres", "postgresql"):
        raise SinirError("SINIR_DATABASE_URL must look like postgresql://user:password@host/database.")
    options = {"options": "-c timezone=UTC", "connect_timeout": WAIT_SECONDS}
    return create_engine(
        address.set(drivername="postgresql+psycopg"), hide_parameters=True, pool_pre_ping=True, connect_args=options
    )
