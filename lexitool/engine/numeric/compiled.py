"""Compiled loops, and running them on all cores."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from threading import Event, Lock
from typing import TypeVar, cast

import numba

from lexitool.engine.numeric.memory import give_back_memory
from lexitool.errors import Cancelled
from lexitool.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def compiled(function: Callable[..., Result]) -> Callable[..., Result]:
    """Loops release the interpreter lock and run on plain threads, which compiles far sooner than prange."""
    options = numba.njit(
        cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract", "arcp"}
    )
    return cast(Callable[..., Result], options(function))


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item], workers: int = CORES) -> list[Result]:
    if workers == 1:
        return list(map(work, items))
    pool = ThreadPoolExecutor(workers)
    try:
        return list(pool.map(work, items))
    finally:
        pool.shutdown(cancel_futures=True)


def two_at_a_time(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """For steps that use all cores only part of the time. More at once would cost memory and gain little."""
    return in_parallel(work, items, min(CORES, 2))


def side_by_side(
    work: Callable[[Item, Progress], Result],
    items: Sequence[Item],
    progress: Progress,
    workers: int | None = None,
) -> list[Result]:
    """Long jobs that share a stretch of the bar. An error in one, or Ctrl+C, stops the rest."""

    def run(item: Item, step: Progress) -> Result:
        give_back_memory()
        return work(item, step)

    if workers == 1 or len(items) == 1:
        return [run(item, step) for item, step in progress.shares(items)]
    give_back_memory()
    done, reporting, stopped = [0.0] * len(items), Lock(), Event()

    def report(number: int, fraction: float, message: str) -> None:
        if stopped.is_set():
            raise Cancelled
        with reporting:
            done[number] = fraction
            progress.update(sum(done) / len(done), message)

    with ThreadPoolExecutor(workers or CORES) as pool:
        try:
            jobs = [
                pool.submit(run, item, Progress(partial(report, number), progress.cancel))
                for number, item in enumerate(items)
            ]
            for job in as_completed(jobs):
                job.result()
        finally:
            stopped.set()
    return [job.result() for job in jobs]


def blocks(length: int, size: int) -> list[slice]:
    """Fixed sizes, so that results do not depend on the number of cores."""
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]
