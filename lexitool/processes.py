"""Running a job in a process of its own.

There it cannot hold up the window, Cancel ends it at once, and all its memory is given back afterwards.
"""

import io
import os
import pickle
import signal
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from threading import Lock, Thread
from typing import Any, TypeVar

from lexitool.errors import InputError
from lexitool.interpreter import tune_interpreter
from lexitool.progress import Progress

Result = TypeVar("Result")
_LOOK_EVERY_SECONDS = 0.05
# Later ones hand arrays to `write` in their own shapes, and not as bytes.
_PICKLE_PROTOCOL = 4


class StoppedFromOutside(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The work was stopped from outside, perhaps for lack of memory. "
            "Close other programs, and try again."
        )


class Worker:
    """A process that takes one job after another. Jobs and their results must be fit to pickle."""

    def __init__(self) -> None:
        context = get_context("spawn")
        self._pipe, there = context.Pipe()
        self._process = context.Process(target=_serve, args=(there,), daemon=True)
        self._process.start()
        there.close()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def run(
        self, job: Callable[[Progress], Result], progress: Progress, meanwhile: Callable[[], None]
    ) -> Result:
        """`meanwhile` is called while the job reports nothing. An error or Cancel closes the worker."""
        try:
            outcome: Result | Exception = self._outcome(job, progress, meanwhile)
            if isinstance(outcome, Exception):
                raise outcome
        except BaseException:
            self.close()
            raise
        return outcome

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _outcome(self, job: object, progress: Progress, meanwhile: Callable[[], None]) -> Any:
        try:
            _Stream(self._pipe, progress).send(job)
            while True:
                while not self._pipe.poll(_LOOK_EVERY_SECONDS):
                    meanwhile()
                if (report := self._pipe.recv()) is None:
                    return _Stream(self._pipe, progress).receive()
                progress.update(*report)
        except (EOFError, OSError) as error:
            raise StoppedFromOutside from error


def in_own_process(job: Callable[[Progress], Result], progress: Progress) -> Result:
    with closing(Worker()) as worker:
        return worker.run(job, progress, progress.check)


def follow_parent() -> None:
    """For a process that has just started. It leaves Ctrl+C to its parent, and does not outlive it."""

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=leave_with_parent, daemon=True).start()


class _Stream(io.RawIOBase):
    """One value through a pipe, piece by piece. Pickled in one step, it would hold up every other thread."""

    def __init__(self, pipe: Connection, progress: Progress) -> None:
        self._pipe, self._progress, self._piece = pipe, progress, io.BytesIO()

    def send(self, value: object) -> None:
        pickle.dump(value, self, _PICKLE_PROTOCOL)

    def receive(self) -> Any:
        return pickle.load(io.BufferedReader(self))

    def readable(self) -> bool:
        return True

    def write(self, piece: Any) -> int:
        self._progress.check()
        self._pipe.send_bytes(piece)
        return len(piece)

    def readinto(self, space: Any) -> int:
        while not (filled := self._piece.readinto(space)):
            self._progress.check()
            self._piece = io.BytesIO(self._pipe.recv_bytes())
        return filled


def _serve(parent: Connection) -> None:
    follow_parent()
    tune_interpreter()
    reporting = Lock()

    def report(fraction: float, message: str) -> None:
        with reporting:
            parent.send((fraction, message))

    with suppress(EOFError, OSError):
        while job := _Stream(parent, Progress()).receive():
            try:
                outcome = job(Progress(report))
            except (InputError, MemoryError) as error:
                outcome = error
            except Exception:
                # A traceback cannot be pickled, nor can every library's errors.
                outcome = RuntimeError(traceback.format_exc())
            parent.send(None)
            _Stream(parent, Progress()).send(outcome)
