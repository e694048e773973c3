"""Watching and cancelling long work."""

import asyncio

from fastapi import APIRouter, Response

from semsieve.web.api.calls import Call, Route
from semsieve.web.jobs import Progress
from semsieve.web.responses import respond

router = APIRouter(prefix="/jobs", tags=["Jobs"], route_class=Route)

# A question about progress is held this long, so that the end is heard of at once and without many requests.
_HELD_SECONDS = 0.25
# An answer stays this long after it is fetched, since several tabs may be following its job.
_SHARED_SECONDS = 15


@router.get("", response_model=list[Progress])
async def list_running_jobs(call: Call) -> Response:
    """A request with the header `Prefer: respond-async` becomes a job if it is slow, and is answered with 202."""
    return respond(call.jobs.running())


@router.get("/{id}", response_model=Progress)
async def get_progress(id: str, call: Call) -> Response:
    job = call.jobs.get(id)
    await asyncio.wait([asyncio.wrap_future(job.answer)], timeout=_HELD_SECONDS)
    return respond(job.progress)


@router.get("/{id}/answer")
async def fetch_the_answer(id: str, call: Call) -> Response:
    """What the request would have returned, status included. It waits for the job."""
    job = call.jobs.get(id)
    answer = await asyncio.shield(asyncio.wrap_future(job.answer))
    call.jobs.forget(job, _SHARED_SECONDS)
    return answer


@router.delete("/{id}", response_model=Progress)
async def cancel_a_job(id: str, call: Call) -> Response:
    """A cancelled job leaves nothing behind."""
    job = call.jobs.get(id)
    job.cancel()
    return respond(job.progress)
