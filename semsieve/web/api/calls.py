"""A request as routes see it: with the workspace, and a way to run work outside the event loop."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

from fastapi import Request, Response
from fastapi.routing import APIRoute

from semsieve.errors import InputError
from semsieve.web.api.uploads import save_uploads
from semsieve.web.jobs import Job, Jobs
from semsieve.web.responses import parse_json, respond
from semsieve.web.sessions.session import Session
from semsieve.web.workspace.workspace import Workspace

Opened = TypeVar("Opened", bound=Session)

# Most work is over by then, and is answered in the first request.
_PATIENCE_SECONDS = 0.4


class Call(Request):
    @property
    def workspace(self) -> Workspace:
        workspace: Workspace = self.app.state.workspace
        return workspace

    @property
    def jobs(self) -> Jobs:
        jobs: Jobs = self.app.state.jobs
        return jobs

    async def json(self) -> Any:
        body = await self.body()
        try:
            return parse_json(body)
        except (ValueError, RecursionError) as error:
            raise InputError(f"the request is not JSON in UTF-8 ({error}); check its quotes and encoding") from None

    async def run(self, work: Callable[[Job], object]) -> Response:
        """Wait for the work's result. A caller that prefers not to wait long gets a job to watch instead."""
        job = self.jobs.start(work)
        answer = asyncio.wrap_future(job.answer)
        will_wait = "respond-async" not in self.headers.get("prefer", "")
        await asyncio.wait([answer], timeout=None if will_wait else _PATIENCE_SECONDS)
        if answer.done():
            return answer.result()
        self.jobs.enlist(job)
        return respond(job.progress, 202)

    async def run_in(self, kind: type[Opened], id: int, work: Callable[[Opened, Job], object]) -> Response:
        """Run the work in a task's session."""

        def opened(job: Job) -> object:
            with kind.open(self.workspace, self.workspace.tasks.get(id, kind.KIND), job) as session:
                return work(session, job)

        return await self.run(opened)

    async def run_on_files(self, work: Callable[[list[Path], Job], object]) -> Response:
        """Run the work on the uploaded files, which lie in one folder until it ends."""
        with ExitStack() as stack:
            paths = await save_uploads(self, stack.enter_context(self.workspace.scratch()))
            removal = stack.pop_all()

        def on_files(job: Job) -> object:
            with removal:
                return work(paths, job)

        return await self.run(on_files)


class Route(APIRoute):
    """Gives its function a `Call` as the request."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def as_call(request: Request) -> Response:
            return await handle(Call(request.scope, request.receive))

        return as_call
