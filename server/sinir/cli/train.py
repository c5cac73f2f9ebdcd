"""`sinir train`: trains on a table, or trains a project file."""

import json
import multiprocessing
import signal
import sys
from pathlib import Path
from typing import Any

import click

from sinir.cli.data import printable, reading_options


def _sizes(context: click.Context, option: click.Parameter, text: str | None) -> tuple[int, ...]:
    sizes = text.lower().replace("x", " ").replace(",", " ").split() if text else []
    if not all(size.isdecimal() and len(size) < 10 and int(size) for size in sizes):
        raise click.BadParameter("give sizes from 1, such as 16, or 32,16 for two layers, or 8x8 for a map.")
    return tuple(map(int, sizes))


def _compile_ahead() -> None:
    """After an install, another core compiles what every run needs, while this one compiles the rule."""
    from sinir.network.compiling import is_first_use

    if is_first_use():
        if sys.stderr.isatty():
            click.echo("Compiling, which takes a few seconds the first time.", err=True)
        multiprocessing.Process(target=_compile_the_rest, daemon=True).start()


def _compile_the_rest() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Its parent answers Ctrl-C, and ends it.
    from sinir.api.builders import mlp
    from sinir.training.rehearsal import compile_bookkeeping

    compile_bookkeeping()
    mlp([1, 1]).predict([[0]])


@click.command()
@click.argument("source", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--model", metavar="NAME", help="mlp (the default for a table), som, lvq, elman and others.")
@click.option("--network", metavar="FILE", help="Train this network on, in place of a new one. FANN and others too.")
@click.option("--target", multiple=True, metavar="COL", help="What to predict. By default, the last usable column.")
@click.option("--ignore", multiple=True, metavar="COL", help="A column to leave out.")
@click.option("--use", multiple=True, metavar="COL", help="A column to use although it looks like an id or a date.")
@click.option("--task", type=click.Choice(["classify", "regress"]), help="By default, as the target looks.")
@click.option("--lags", type=click.IntRange(0), metavar="N", help="Use N earlier values of the target as inputs.")
@click.option("--hidden", metavar="SIZES", callback=_sizes, help="Hidden layers, prototypes or a map: 16; 32,16; 8x8.")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Such as rule=rprop, rate=0.1, epochs=50.")
@click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), metavar="N", help="For the weights, the order and the split."
)
@click.option("--folds", type=click.IntRange(2), metavar="K", help="Score by K-fold cross-validation.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Save the trained network here.")
@click.option("--with-rows", is_flag=True, help="Put the table's rows into that file too.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
@reading_options
def train(source: Path, folds: int | None, output: Path | None, with_rows: bool, as_json: bool, **options: Any) -> None:
    """Train on a table, or train a project file. COL is a name, or a number counted from 1."""
    from sinir.api.network import Network
    from sinir.api.watching import watched
    from sinir.cli.train_report import in_words, report
    from sinir.cli.train_setup import is_project, project_from
    from sinir.project.judging import cross_validate
    from sinir.project.privacy import has_own_rows

    _compile_ahead()
    project = project_from(source, options)
    if output and not output.absolute().parent.is_dir():
        raise click.ClickException(f"There is no folder {output.parent} to save in.")
    replaces_rows = output and output.exists() and output.samefile(source) and has_own_rows(project)
    if replaces_rows and not (with_rows and is_project(source)):
        way_out = "Choose another file, or add --with-rows." if is_project(source) else "Choose another file."
        raise click.ClickException(f"Saving over {source} would lose its rows. {way_out}")
    crossed = cross_validate(project, folds) if folds else None
    run = project.resumed()
    try:
        watched(run, run.end_of_run(), sys.stderr.isatty(), None)
    except KeyboardInterrupt:
        if output:  # Beside it, since the file that is there may hold a finished network.
            Network.of(project.after(run)).save(unfinished := output.with_name(f"unfinished-{output.name}"), with_rows)
            click.echo(f"\nWhat it had learnt is saved as {unfinished}.", err=True)
        raise
    trained = project.at_end_of(run)
    if output:
        Network.of(trained).save(output, with_rows)
    facts = report(trained, crossed)
    click.echo(json.dumps(facts, allow_nan=False) if as_json else "\n".join(map(printable, in_words(facts))))
