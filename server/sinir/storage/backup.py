"""Backups, which are SQLite files whatever the database is, and every project as a file of its own."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Engine, delete, insert, inspect, select, text, update

from sinir.common.problems import SinirError
from sinir.project.file import SUFFIX, stem_of
from sinir.storage.database import DatabaseError, NewerDatabaseError, cause_of, migrate, sqlite_file
from sinir.storage.models import Base, StoredProject, StoredRevocation, StoredShare

ROWS_AT_A_TIME = 10  # One can be a hundred megabytes.


def back_up(database: Engine, path: Path) -> int:
    """Everything as it was at one moment. The file appears only when it is whole. Returns the number of projects."""
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "backup")
        draft.touch(mode=0o600)
        backup = sqlite_file(draft)
        try:
            migrate(backup)
            with backup.begin() as writing:
                count = _copy(database, writing)
        finally:
            backup.dispose()
        draft.replace(path)
    return count


def restore(database: Engine, path: Path, keep_present_in: Path) -> int:
    """Puts the backup in the place of all that the database holds, in one transaction."""
    with TemporaryDirectory(dir=keep_present_in.parent) as folder:
        backup = sqlite_file(Path(shutil.copyfile(path, Path(folder, "backup"))))  # An old one has to be migrated.
        try:
            _check(backup, path.name)
            back_up(database, keep_present_in)
            with database.begin() as writing:
                revoked = set(writing.scalars(select(StoredRevocation.id)))
                count = _copy(backup, writing)
                _withdraw_again(writing, revoked)
            return count
        finally:
            backup.dispose()


def export_projects(database: Engine, folder: Path) -> int:
    """Into a folder for each browser. Returns how many."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    count = 0
    with database.connect() as connection:
        for row in connection.execute(select(StoredProject).execution_options(yield_per=ROWS_AT_A_TIME)):
            shelf = folder / row.owner[:12] / ("deleted" if row.deleted else "")
            shelf.mkdir(parents=True, exist_ok=True)
            (shelf / f"{stem_of(row.title)}-{row.id}{SUFFIX}").write_bytes(row.content)
            count += 1
    return count


def _check(backup: Engine, name: str) -> None:
    try:
        if not inspect(backup).has_table(StoredProject.__tablename__):
            raise SinirError(f"{name} is not a Sinir backup.")
        with backup.connect() as connection:
            if connection.scalar(text("PRAGMA quick_check")) != "ok":
                raise SinirError(f"{name} is damaged.")
        migrate(backup)
    except DatabaseError as error:
        raise SinirError(f"{name} is not a whole Sinir backup: {cause_of(error)}.") from None
    except NewerDatabaseError:
        raise SinirError(f"{name} is from a newer Sinir. Upgrade Sinir to restore it.") from None


def _copy(source: Engine, writing: Connection) -> int:
    with source.connect() as reading:
        _hold_still(reading)
        for table in reversed(Base.metadata.sorted_tables):
            writing.execute(table.delete())
        for table in Base.metadata.sorted_tables:
            for rows in reading.execute(select(table).execution_options(yield_per=ROWS_AT_A_TIME)).partitions():
                writing.execute(table.insert(), [row._asdict() for row in rows])
        return len(reading.scalars(select(StoredProject.id)).all())


def _withdraw_again(database: Connection, revoked: set[str]) -> None:
    """What was taken back since the backup must not be shown again. That may be any presentation's rows."""
    if since := revoked.difference(database.scalars(select(StoredRevocation.id))):
        database.execute(insert(StoredRevocation), [{"id": each} for each in since])
    database.execute(delete(StoredShare).where(StoredShare.id.in_(select(StoredRevocation.id))))
    database.execute(update(StoredShare).where(StoredShare.presents.is_not(None)).values(with_rows=False))


def _hold_still(connection: Connection) -> None:
    """Later reads see no commit that comes after the first of them."""
    is_sqlite = connection.engine.name == "sqlite"
    connection.execute(text("BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"))
