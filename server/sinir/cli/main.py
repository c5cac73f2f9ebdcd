"""The command group, and how it reports bad input."""

import atexit
import gc
from typing import Any

import click

from sinir.cli.backup import backup, export_all, restore
from sinir.cli.data import data
from sinir.cli.export import export
from sinir.cli.predict import predict
from sinir.cli.serve import serve
from sinir.cli.train import train
from sinir.cli.worker import worker
from sinir.common.problems import SinirError


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except SinirError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}.") from None


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    commands=[serve, worker, data, train, predict, export, backup, restore, export_all],
)
@click.version_option(package_name="sinir")
@click.pass_context
def main(context: click.Context) -> None:
    """Build, train and share neural networks. Without a command, it serves the editor."""
    if context.invoked_subcommand in ("data", "train", "predict", "export"):
        # Most of their time goes on loading libraries, whose objects the garbage collector need not look through.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    if context.invoked_subcommand is None:
        context.invoke(serve)
