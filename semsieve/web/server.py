"""Choose the address and the rules that go with it, and run the app there."""

import errno
import gc
import secrets
import socket
import threading
import warnings
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache
from urllib.parse import quote

import uvicorn

from semsieve.errors import InputError
from semsieve.expander.results import UnknownNameWarning
from semsieve.features.matrices import one_blas_thread
from semsieve.web.app import create_app
from semsieve.web.bundled import warm_up
from semsieve.web.guard import Rules, is_loopback
from semsieve.web.workspace.workspace import Workspace

USUAL_PORT, _PORTS_TRIED = 8750, 20
_SHORTEST_TOKEN = 16
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def rules_for(host: str, names: Sequence[str], token: str | None, upload_megabytes: int) -> Rules:
    """Whoever is not on this machine needs a token. Another name for loopback means a proxy, and so others too."""
    if token and not (len(token) >= _SHORTEST_TOKEN and all("!" <= character <= "~" for character in token)):
        raise InputError(
            f"SEMSIEVE_TOKEN must have {_SHORTEST_TOKEN} or more ASCII characters and no space; unset it to get one"
        )
    if is_loopback(host) and not names:
        return Rules(token or None, (), upload_megabytes)
    hosts = {name.lower().partition(":")[0] for name in (host, socket.gethostname(), *names)} - {""}
    return Rules(token or secrets.token_urlsafe(24), hosts, upload_megabytes)


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, the first free one from the usual."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for tried in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server((host, tried), family=family, backlog=1024)
        except OSError as error:
            cause = error
            if error.errno != errno.EADDRINUSE:
                break
        else:
            # Connections inherit this. Without it, each answer's body waits 40 ms for its headers to be acknowledged.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    problem = "it is in use; give another --port" if cause.errno == errno.EADDRINUSE else "check --host and --port"
    raise InputError(f"cannot listen on {host}:{tried}: {problem}")


def serve(workspace: Workspace, listener: socket.socket, rules: Rules, on_ready: Callable[[str], object]) -> None:
    """Runs until Ctrl-C. `on_ready` gets the address to open, which carries the token if there is one."""
    host, port = listener.getsockname()[:2]
    host = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    # The answers say which names were not found.
    warnings.simplefilter("ignore", UnknownNameWarning)
    warming_up = threading.Thread(target=warm_up, args=(workspace.store,), daemon=True)
    config = uvicorn.Config(
        create_app(workspace, rules, cache(warming_up.start)),
        log_level="warning",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
    )
    # Or the collector would walk the libraries' objects again and again while a large request is read or answered.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    on_ready(f"http://{host}:{port}/" + (f"#token={quote(rules.token)}" if rules.token else ""))
    # Set once for all threads, which would otherwise lift each other's limit as they finish.
    with one_blas_thread(), closing(workspace):
        uvicorn.Server(config).run([listener])
