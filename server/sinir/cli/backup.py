"""sinir backup, sinir restore and sinir export-all. All three work while the server runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sinir.cli.places import data_dir_option, database_url

if TYPE_CHECKING:
    from sqlalchemy import Engine


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: Path) -> None:
    """Copy all projects and links into one new file."""
    from sinir.storage.backup import back_up

    if file.exists():
        raise click.ClickException(f"{file} exists already. Name a new file.")
    if not file.parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent}.")
    with _database(data_dir) as database:
        click.echo(f"Backed up {_projects(back_up(database, file))} to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
def restore(file: Path, data_dir: Path) -> None:
    """Go back to a backup. What the database held is first backed up into the data folder."""
    from sinir.storage.backup import restore as put_back

    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    present = data_dir / f"before-restore-{datetime.now():%Y-%m-%d-%H%M%S-%f}.db"
    with _database(data_dir, may_be_new=True) as database:
        click.echo(f"Restored {_projects(put_back(database, file, present))}. What was there before is in {present}.")


@click.command("export-all")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@data_dir_option
def export_all(folder: Path, data_dir: Path) -> None:
    """Write every project on the server as a project file."""
    from sinir.storage.backup import export_projects

    if folder.exists() and any(folder.iterdir()):
        raise click.ClickException(f"{folder} is not empty. Name a new folder.")
    with _database(data_dir) as database:
        click.echo(f"Wrote {_projects(export_projects(database, folder))} to {folder}.")


@contextmanager
def _database(data_dir: Path, may_be_new: bool = False) -> Iterator["Engine"]:
    from sinir.storage.database import FILE_NAME, DatabaseError, cause_of, connect

    if not (may_be_new or database_url() or (data_dir / FILE_NAME).exists()):
        raise click.ClickException(f"There is no database in {data_dir}. Give the server's --data-dir.")
    database = connect(data_dir, database_url())
    try:
        yield database
    except DatabaseError as error:
        raise click.ClickException(f"It failed, and the database is as it was: {cause_of(error)}.") from None
    finally:
        database.dispose()


def _projects(count: int) -> str:
    return f"{count:,} project{'s' * (count != 1)}"
