"""`semsieve serve`."""

import os
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

import click

from semsieve.commands.messages import announce_compiling, say
from semsieve.commands.options.encoder import encoder_option
from semsieve.commands.options.store import open_store, store_options


@click.command("serve")
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), help="Default: the first free one from 8750.")
@click.option("--host", metavar="ADDRESS", default="127.0.0.1", help="Any but loopback, the default, needs a token.")
@click.option("--allow-host", metavar="NAME", multiple=True, help="Another name that the server is reached by.")
@click.option("--workspace", metavar="FOLDER", help="Where collections and clicks are kept. Default: your app data.")
@click.option("--max-upload", metavar="MB", type=click.IntRange(1), default=512, help="Default: 512.")
@click.option("--browser/--no-browser", default=None, help="Open the app. Default: when run in a terminal.")
@encoder_option
@store_options
def command(
    port: int | None,
    host: str,
    allow_host: Sequence[str],
    workspace: str | None,
    max_upload: int,
    browser: bool | None,
    encoder: str | None,
    store: str | None,
    words: Sequence[str],
) -> None:
    """Run the browser app and the HTTP API, in which results improve with every click.

    The token is the variable SEMSIEVE_TOKEN, or else a new one, shown in the address.

    \b
    Examples:
      semsieve serve
      semsieve serve --workspace my-review/ --port 9000
    """
    from semsieve.features.encoder import Encoder
    from semsieve.web.server import listen, rules_for, serve
    from semsieve.web.workspace.workspace import Workspace

    rules = rules_for(host, allow_host, os.environ.get("SEMSIEVE_TOKEN"), max_upload)
    with listen(host, port) as listener:
        folder = Path(workspace or click.get_app_dir("semsieve")).expanduser()
        opened = Workspace(folder, open_store(store, words), Encoder.open(encoder) if encoder else None)

        def announce(address: str) -> None:
            say(f"open {address} (Ctrl-C stops the server; your work is kept in {opened.folder})")
            if browser or (browser is None and _has_desktop()):
                import webbrowser

                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

        announce_compiling()
        serve(opened, listener, rules, announce)


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    has_screen = sys.platform in ("win32", "darwin") or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    return has_screen and sys.stderr.isatty()
