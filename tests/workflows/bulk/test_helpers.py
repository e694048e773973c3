import os
import time
from itertools import count

import pytest

from semsieve.errors import InputError
from semsieve.filter.learning import learn
from semsieve.workflows.bulk.filtering import Filtering
from semsieve.workflows.bulk.helpers import WORTHWHILE_BYTES, Helpers
from semsieve.workflows.bulk.jobs import ModelFile
from semsieve.workflows.bulk.preview import Preview
from semsieve.workflows.bulk.scoring import loaded


@pytest.fixture
def helpers(monkeypatch):
    monkeypatch.setenv("SEMSIEVE_THREADS", "3")
    with Helpers("json") as helpers:
        helpers.expect(WORTHWHILE_BYTES)
        yield helpers
    assert os.environ["SEMSIEVE_THREADS"] == "3"


def slowly(number):
    time.sleep(0.002)
    return number


def test_answers_are_taken_in_order_whoever_gave_them(helpers):
    taken = []

    def questions():
        for number in count():
            if sum(isinstance(answer, str) for _, answer in taken) > 300:
                return
            yield number, number

    helpers.share(questions(), slowly, str, lambda number, answer: taken.append((number, answer)))
    assert [(number, int(answer)) for number, answer in taken] == [(number, number) for number in range(len(taken))]


def test_long_questions_are_spread_over_all_processes_and_each_is_answered_once(helpers):
    answers = list(helpers.spread(range(200), slowly, str))
    assert (sorted(map(int, answers)), set(map(type, answers))) == (list(range(200)), {int, str})


def test_nothing_is_taken_after_an_answer_that_failed(helpers):
    taken = []
    with pytest.raises(TypeError):
        helpers.share(((number, number) for number in count()), slowly, len, lambda number, _: taken.append(number))
    assert taken == list(range(len(taken)))


def test_a_helper_that_dies_is_reported(monkeypatch):
    monkeypatch.setenv("SEMSIEVE_THREADS", "2")
    with pytest.raises(InputError, match="was killed"), Helpers("json") as helpers:
        helpers.expect(WORTHWHILE_BYTES)
        helpers.share(((None, 9) for _ in count()), slowly, os._exit, lambda *_: None)


def test_a_worker_refuses_a_model_that_was_replaced_since_the_job_began(tmp_path):
    learn(["interest rates"]).fitted.save(path := str(tmp_path / "profile"))
    file = ModelFile.at(path)
    learn(["football"]).fitted.save(path)
    with pytest.raises(InputError, match="saved again"):
        loaded(Filtering(), file)


def test_the_interval_of_a_preview_is_wilsons():
    # The roots of (0.1 - p)² = 1.96² p (1 - p) / 100.
    assert Preview(10_000, 100, 10).interval() == pytest.approx((0.0552, 0.1744), abs=1e-4)
