"""Uploaded files go straight to a folder of the workspace, under names of the server's choosing."""

import os
import re
from pathlib import Path
from typing import Any

from fastapi import Request
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import FormParser, parse_options_header
from starlette.requests import ClientDisconnect

from semsieve.errors import InputError
from semsieve.web.refusals import TooLarge
from semsieve.web.workspace.files import file_name

MOST_FILES = 20_000
_REMEDY = "send them as multipart/form-data, as `curl -F file=@NAME` does"


def takes_files(*, several: bool = False) -> dict[str, Any]:
    """The OpenAPI description of a route that takes an upload."""
    file = {"type": "string", "format": "binary"}
    schema = {"type": "object", "properties": {"file": {"type": "array", "items": file} if several else file}}
    return {"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}}


async def save_uploads(request: Request, folder: Path) -> list[Path]:
    paths: list[Path] = []
    ends: list[bool] = []

    def keep(file: Any) -> None:
        if len(paths) == MOST_FILES:
            raise TooLarge(f"there are more than {MOST_FILES:,} files; put them in a zip file")
        if file.in_memory:
            file.flush_to_disk()
        file.close()
        # Browsers send a quotation mark as %22.
        name = file.file_name.decode(errors="replace").replace("%22", "'")
        path = folder / file_name(re.split(r"[/\\]", name)[-1])
        while path.exists():
            path = path.with_name(f"{len(paths) + 1}-{path.name}")
        paths.append(Path(os.fsdecode(file.actual_file_name)).rename(path))

    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind == b"multipart/form-data":
        settings = {"UPLOAD_DIR": str(folder), "UPLOAD_DELETE_TMP": False, "MAX_MEMORY_FILE_SIZE": 0}
        try:
            parser = FormParser(
                kind.decode(), None, keep, lambda: ends.append(True), options.get(b"boundary"), config=settings
            )
            async for chunk in request.stream():
                parser.write(chunk)
        except (FormParserError, ClientDisconnect):
            ends.clear()
        if not ends:
            raise InputError(f"the files did not arrive whole; {_REMEDY}")
    if not paths:
        raise InputError(f"there are no files in the request; {_REMEDY}")
    return paths
