from contextvars import Context

from semsieve.filter.learning import learn
from semsieve.web.jobs import Job


def test_a_cancelled_fit_stops_within_the_library(liked, inbox):
    job, fitted = Job(), []

    def background():
        yield from inbox
        job.cancel()

    Context().run(job.run, lambda _: fitted.append(learn(liked, background=background())))
    assert (fitted, job.answer.result().status_code) == ([], 409)
