"""sinir serve"""

import errno
import gc
import socket
import threading
import webbrowser
from pathlib import Path

import click

from sinir.cli.logs import log_to_stderr
from sinir.cli.places import data_dir_option, database_url, redis_url

USUAL_PORT = 8642


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others on your network in.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=USUAL_PORT, show_default=True, help="0 picks a free one."
)
@data_dir_option
@click.option("--no-browser", is_flag=True, help="Do not open the editor.")
def serve(host: str, port: int, data_dir: Path, no_browser: bool) -> None:
    """Serve the editor."""
    listener = _listen(host, port)

    gc.disable()  # The libraries' objects live on, so looking through them, now or later, would only cost time.
    from sinir.storage.database import connect
    from sinir.web.app import create_app
    from sinir.web.reach import Reach, url_of
    from sinir.web.server import serve as run_server

    gc.freeze()
    gc.enable()
    log_to_stderr()
    database, redis = database_url(), redis_url()
    if redis:  # What is wrong with either is best said before the server starts.
        from sinir.cluster.hands import connect as connect_to_redis

        connect_to_redis(redis)
    connect(data_dir, database).dispose()
    reach = Reach(host)
    url = url_of("127.0.0.1" if reach.is_everywhere else host, listener.getsockname()[1])

    def announce() -> None:
        place = "PostgreSQL" if database else data_dir
        click.echo(f"Sinir is at {url} (Ctrl-C stops it). Your networks are kept in {place}.")
        if not reach.is_local:
            click.echo(f"Others on your network can open {reach.url_for_others(url)}")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    run_server(listener, host, lambda: create_app(data_dir, host, database, redis), announce)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Sinir may be running already; if not, choose another with --port."
            raise click.ClickException(message) from None
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
