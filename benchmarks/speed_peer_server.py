"""A peer of speed.py behind the least web server that would do, on the same libraries as semsieve's own."""

import pickle
import socket
import sys
from pathlib import Path

import orjson
import uvicorn
from fastapi import FastAPI, Request, Response

peer, cases = pickle.loads(Path(sys.argv[1]).read_bytes())
app, jobs = FastAPI(), {}


@app.post("/api/{size}/preparation")
async def prepare(size: int) -> None:
    jobs[size] = peer(next(case for case in cases if case.size == size))


@app.post("/api/{size}")
async def answer(size: int, request: Request) -> Response:
    """The job holds the same records already. They are parsed for the time that it takes."""
    list(map(orjson.loads, (await request.body()).splitlines()))
    return Response(orjson.dumps(jobs[size]()), media_type="application/json")


listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(f"http://127.0.0.1:{listener.getsockname()[1]}/", file=sys.stderr, flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_keep_alive=600)).run([listener])
