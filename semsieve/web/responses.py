"""Results and mistakes as HTTP responses, and JSON as it comes back in."""

import json
import logging
import sqlite3
from dataclasses import asdict, dataclass
from typing import Any
from urllib.parse import quote

import orjson
from starlette.responses import Response

from semsieve.errors import InputError


@dataclass(frozen=True)
class Failure:
    """`detail` is one line that names the place and the remedy."""

    detail: str
    code: str


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes


def respond(result: object, status: int = 200) -> Response:
    if isinstance(result, Download):
        # As an attachment of no known type, so that not even an HTML report is shown as a page of this origin.
        disposition = {"content-disposition": f"attachment; filename*=UTF-8''{quote(result.name, safe='')}"}
        return Response(result.content, status, disposition, "application/octet-stream")
    try:
        content = orjson.dumps(result, option=orjson.OPT_SERIALIZE_NUMPY)
    except TypeError:  # Half of an emoji.
        content = json.dumps(result, default=asdict).encode()
    return Response(content, status, media_type="application/json")


def parse_json(content: bytes) -> Any:
    try:
        return orjson.loads(content)
    except ValueError:  # Half of an emoji, or a byte order mark.
        return json.loads(content)


def failure(error: Exception) -> Response:
    if isinstance(error, InputError):
        return respond(Failure(str(error), getattr(error, "code", "input")), getattr(error, "status", 400))
    if isinstance(error, OSError | sqlite3.OperationalError):
        cause = getattr(error, "strerror", None) or error
        return respond(Failure(f"cannot use the workspace ({cause}); check its disk and permissions", "disk"), 507)
    logging.getLogger("semsieve").error("a request failed", exc_info=error)
    return respond(Failure("something went wrong in the server; its terminal has the details", "fault"), 500)
