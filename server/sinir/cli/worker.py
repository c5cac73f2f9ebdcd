"""sinir worker"""

import click

from sinir.cli.logs import log_to_stderr
from sinir.cli.places import redis_url


@click.command()
def worker() -> None:
    """Take long runs and sweeps off the servers that have the same SINIR_REDIS_URL."""
    if not (url := redis_url()):
        raise click.ClickException("Set SINIR_REDIS_URL, as for the servers. A server without it needs no worker.")
    from sinir.cluster.worker import work

    log_to_stderr()
    work(url)
