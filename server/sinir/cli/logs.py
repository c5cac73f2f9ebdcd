"""The log of the commands that keep running."""

import logging
import os

import click

LEVELS = ("debug", "info", "warning", "error")


def log_to_stderr() -> None:
    level = os.environ.get("SINIR_LOG_LEVEL", "warning").lower()
    if level not in LEVELS:
        raise click.ClickException(f"SINIR_LOG_LEVEL must be one of {', '.join(LEVELS)}.")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for name in ("sinir", "rq.worker"):  # Other libraries would log addresses and keys.
        logging.getLogger(name).setLevel(level.upper())
