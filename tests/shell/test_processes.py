import multiprocessing
import os
import time
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from lexitool.errors import Cancelled, InputError
from lexitool.processes import StoppedFromOutside, Worker, in_own_process
from lexitool.progress import Progress


def echo(value, progress):
    progress.update(0.5, "Halfway")
    return os.getpid(), value


def fail(error, _):
    raise error


def report_and_hang(progress):
    progress.update(0.1)
    time.sleep(600)


def die(_):
    os._exit(9)


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= before


def test_one_worker_takes_values_of_any_size_there_and_back_and_reports_progress():
    chance, reports = np.random.default_rng(0), []
    progress = Progress(lambda *report: reports.append(report), start=0.2, end=0.4)
    with closing(Worker()) as worker:
        for size in (0, 1, 8191, 65536, 3_000_000):
            text, table = "शब्द\n" * (size // 5), chance.random((size // 100, 3)).T > 0.5
            sent = text, table, [str(number) for number in range(size // 50)]
            process, (same_text, same_table, listed) = worker.run(
                partial(echo, sent), progress, progress.check
            )
            assert process != os.getpid()
            assert (same_text, listed) == (text, sent[2])
            assert np.array_equal(same_table, table)
    assert reports == [(pytest.approx(0.3), "Halfway")] * 5


@pytest.mark.parametrize("error", [InputError("Too few documents."), MemoryError()])
def test_an_error_that_the_user_can_mend_arrives_as_itself(error):
    with pytest.raises(type(error)) as raised:
        in_own_process(partial(fail, error), Progress())
    assert str(raised.value) == str(error)


def test_a_fault_arrives_with_its_traceback():
    with pytest.raises(RuntimeError, match=r"(?s)in fail.*FileNotFoundError: weights"):
        in_own_process(partial(fail, FileNotFoundError("weights")), Progress())


def test_cancel_ends_a_job_that_never_looks_for_it():
    progress = Progress(lambda *_: progress.cancel.set())
    with pytest.raises(Cancelled):
        in_own_process(report_and_hang, progress)


def test_a_process_that_is_ended_from_outside_gives_advice():
    with pytest.raises(StoppedFromOutside, match="lack of memory"):
        in_own_process(die, Progress())
