"""Put the API, the pages and the guard together."""

from collections.abc import Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from semsieve.errors import InputError
from semsieve.web.api import codings, collections, filters, jobs, lists, people, words
from semsieve.web.guard import Guard, Rules
from semsieve.web.jobs import Jobs
from semsieve.web.refusals import NotFound
from semsieve.web.responses import Failure, failure, respond
from semsieve.web.workspace.workspace import Workspace

API_VERSION = "1"
_STATIC = Path(__file__).with_name("static")
# Named here, since Windows often has the wrong type for scripts.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(workspace: Workspace, rules: Rules, on_visit: Callable[[], object] = lambda: None) -> FastAPI:
    """`on_visit` hears whenever a browser opens the pages."""
    app = FastAPI(
        title="semsieve",
        version=API_VERSION,
        description="Find more of what you want from a few examples, in Chinese and English.",
        # FastAPI's own pages about the API load their scripts from elsewhere.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        responses={"4XX": {"model": Failure, "description": "A mistake, with its remedy"}},
    )
    app.state.workspace, app.state.jobs, app.state.rules = workspace, Jobs(), rules
    for module in (filters, lists, codings, people, words, collections, jobs):
        app.include_router(module.router, prefix="/api")
    for error in (InputError, OSError, RequestValidationError, HTTPException):
        app.add_exception_handler(error, _explain)
    app.add_middleware(Guard, rules=rules)

    # A request picks from these, and never names a path.
    files = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*") if path.suffix in _TYPES}

    @app.get("/", include_in_schema=False)
    @app.get("/static/{name:path}", include_in_schema=False)
    async def static(name: str = "index.html") -> Response:
        if name not in files:
            raise NotFound("there is no such file")
        on_visit()
        return Response(files[name].read_bytes(), media_type=_TYPES[files[name].suffix])

    return app


async def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(str(part) for part in first["loc"] if "[" not in str(part))
        hint = ", sent as application/json" if isinstance(first.get("input"), bytes) else ""
        return respond(Failure(f"{place}: {first['msg']}{hint}; see /openapi.json", "input"), 422)
    if isinstance(error, HTTPException):
        # FastAPI wraps whatever goes wrong while it reads a body.
        if isinstance(error.__cause__, InputError):
            return failure(error.__cause__)
        return respond(Failure(f"{error.detail}; see /openapi.json", "input"), error.status_code)
    return failure(error)
