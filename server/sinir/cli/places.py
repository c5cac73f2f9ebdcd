"""Where the server keeps things: the same option and variables for every command that needs them."""

import os
from importlib.util import find_spec
from pathlib import Path

import click
from platformdirs import user_data_path

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    default=lambda: user_data_path("sinir"),
    help="Where the database is kept, unless SINIR_DATABASE_URL is set. By default, your user data folder.",
)


def database_url() -> str | None:
    return _url("SINIR_DATABASE_URL", "psycopg")


def redis_url() -> str | None:
    return _url("SINIR_REDIS_URL", "rq")


def _url(variable: str, library: str) -> str | None:
    url = os.environ.get(variable) or None
    if url and not find_spec(library):
        raise click.ClickException(
            f'{variable} needs the extra "cluster". In Sinir\'s folder: pip install ".[cluster]"'
        )
    return url
