"""Slow work runs on a worker thread and returns to the main thread through here."""

import atexit
import time
from collections.abc import Callable
from threading import Event, Thread, current_thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from lexitool.errors import Cancelled, InputError
from lexitool.progress import Progress

Result = TypeVar("Result")
REPORT_EVERY_SECONDS = 0.05
# How long a job waits for the main thread before it begins, and the program for its jobs before it ends.
HEAD_START_SECONDS, PATIENCE_SECONDS = 0.2, 10

# Each worker with the event that cancels it.
_workers: dict[Thread, Event] = {}


class Job(QObject):
    """Exactly one of `succeeded`, `failed` and `cancelled` is emitted, then `ended`, on the main thread.

    Work that returns has succeeded even if Cancel came late, since it may have saved something.
    The job is cancelled when its parent is destroyed.

    It begins once the main thread has finished what it is doing and has painted. Python runs one thread at
    a time, so a dialog that starts a job would otherwise take twice as long to appear.
    """

    progressed = Signal(float, str)
    succeeded = Signal(object)
    failed = Signal(object)
    cancelled = Signal()
    ended = Signal()

    def __init__(self, parent: QObject, work: Callable[[Progress], Any]) -> None:
        super().__init__(parent)
        # The worker holds only the relay, which has no parent and so outlives a closed screen.
        relay = _Relay()
        relay.progressed.connect(self.progressed, Qt.ConnectionType.QueuedConnection)
        relay.finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        progress = Progress(relay.report)
        self._relay, self._cancel = relay, progress.cancel
        self.destroyed.connect(lambda: progress.cancel.set())
        self._thread = Thread(target=relay.run, args=(work, progress), daemon=True)
        _workers[self._thread] = progress.cancel
        self._thread.start()
        painted = QTimer(self, singleShot=True, interval=0)
        painted.timeout.connect(relay.begin.set)
        painted.start()

    def cancel(self) -> None:
        self._cancel.set()

    def wait(self) -> None:
        self._relay.begin.set()
        self._thread.join()

    @Slot()
    def _deliver(self) -> None:
        result, error = self._relay.outcome
        try:
            if error is None:
                self.succeeded.emit(result)
            elif isinstance(error, Cancelled):
                self.cancelled.emit()
            elif isinstance(error, InputError):
                self.failed.emit(error)
            else:
                self.cancelled.emit()
                raise error
        finally:
            self.ended.emit()
            self.deleteLater()


class _Relay(QObject):
    progressed = Signal(float, str)
    finished = Signal()
    outcome: tuple[Any, Exception | None] = (None, None)
    _last_report = 0.0

    def __init__(self) -> None:
        super().__init__()
        self.begin = Event()

    def report(self, fraction: float, message: str) -> None:
        if time.monotonic() - self._last_report > REPORT_EVERY_SECONDS:
            self._last_report = time.monotonic()
            self.progressed.emit(fraction, message)

    def run(self, work: Callable[[Progress], Any], progress: Progress) -> None:
        self.begin.wait(HEAD_START_SECONDS)
        try:
            self.outcome = work(progress), None
        except Exception as error:
            self.outcome = None, error
        self.finished.emit()
        del _workers[current_thread()]


def start_job(
    parent: QObject,
    work: Callable[[Progress], Result],
    done: Callable[[Result], object],
    failed: Callable[[InputError], object],
) -> Job:
    job = Job(parent, work)
    job.succeeded.connect(done)
    job.failed.connect(failed)
    return job


def any_running() -> bool:
    return bool(_workers)


# Qt deletes its objects as Python ends, and a job that was still running would then signal from nothing.
@atexit.register
def stop_jobs(seconds: float = PATIENCE_SECONDS) -> bool:
    """Cancel every job and wait for them to tidy up. False if one is still running after this long."""
    workers, deadline = _workers.copy(), time.monotonic() + seconds
    for cancel in workers.values():
        cancel.set()
    for thread in workers:
        thread.join(max(0, deadline - time.monotonic()))
    return not any(thread.is_alive() for thread in workers)


class LatestJobs(QObject):
    """Jobs by name. Starting one cancels the earlier one of that name, which is then never heard."""

    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: dict[str, Job] = {}

    def start(self, name: str, work: Callable[[Progress], Result], done: Callable[[Result], object]) -> Job:
        def ends_as_latest() -> bool:
            return self.running.get(name) is job and self.running.pop(name) is job

        self.drop(name)
        job = self.running[name] = start_job(
            self,
            work,
            lambda result: ends_as_latest() and done(result),
            lambda error: self.failed.emit(str(error)) if ends_as_latest() else None,
        )
        job.cancelled.connect(ends_as_latest)
        return job

    def drop(self, *names: str) -> None:
        """All of them, if none is named."""
        for name in names or list(self.running):
            if job := self.running.pop(name, None):
                job.cancel()
