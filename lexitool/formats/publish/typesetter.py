"""Running Typst, with the fonts of this computer and of the desktop bundle.

It runs in a process of its own, since it cannot be interrupted, keeps its memory, and holds up every thread
while it looks through the fonts.
"""

import math
import os
import re
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, TypeVar

import typst

from lexitool.errors import InputError
from lexitool.files import resource
from lexitool.progress import Progress

Result = TypeVar("Result")
# After no more data than this, a process waits for the next job, so that previews follow each other quickly.
_SMALL_BYTES = 150_000
# Only to move the progress bar, since Typst reports nothing until it has finished.
_BYTES_A_SECOND = 400_000
_WITHOUT_GLYPH = re.compile(r'the text `"(?:\\u\{(\w+)\}|(.))"` could not be displayed')


class _Worker:
    def __init__(self) -> None:
        context = get_context("spawn")
        self.pipe, there = context.Pipe()
        self.process = context.Process(target=_serve, args=(there,), daemon=True)
        self.process.start()
        there.close()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


_waiting: list[_Worker] = []


def survey_fonts(letters: Sequence[str], progress: Progress) -> tuple[list[str], list[str]]:
    """The families that are installed, and those of these letters that no font has."""
    return _run(partial(_survey, letters), 0, progress)


def typeset(data: bytes, progress: Progress) -> bytes:
    """The PDF that book.typ makes of this JSON."""
    return _run(partial(_compiled, data), len(data), progress)


def _run(job: Callable[[], Result], size: int, progress: Progress) -> Result:
    worker, started = _free_worker(), time.monotonic()
    try:
        worker.pipe.send(job)
        while not worker.pipe.poll(0.1):
            progress.update(math.tanh((time.monotonic() - started) * _BYTES_A_SECOND / size) if size else 0)
        made: Result | RuntimeError = worker.pipe.recv()
    except (EOFError, OSError) as error:
        worker.stop()
        raise InputError(
            "Typesetting was stopped from outside, perhaps for lack of memory. "
            "Close other programs, or choose fewer entries."
        ) from error
    except BaseException:
        worker.stop()
        raise
    if size > _SMALL_BYTES or _waiting:
        worker.stop()
    else:
        _waiting.append(worker)
    if isinstance(made, RuntimeError):
        raise made
    return made


def _free_worker() -> _Worker:
    with suppress(IndexError):
        if (worker := _waiting.pop()).process.is_alive():
            return worker
    return _Worker()


def _serve(parent: Connection) -> None:
    def leave_with_parent() -> None:
        if process := parent_process():
            process.join()
            os._exit(1)

    # Ctrl+C reaches the parent too, which then stops this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=leave_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while job := parent.recv():
            try:
                parent.send(job())
            except typst.TypstError as error:
                parent.send(RuntimeError(error.diagnostic))


def _installed_fonts() -> typst.Fonts:
    """Looked for each time, so that a font counts as soon as it is installed."""
    return typst.Fonts(font_paths=[resource("fonts")])


def _survey(letters: Sequence[str]) -> tuple[list[str], list[str]]:
    """Typst prints a box for a letter that has no font without a word, except in an archival PDF."""
    fonts, missing = _installed_fonts(), []
    lines = "\n".join(f'#par("\\u{{{ord(letter):x}}}")' for letter in letters)
    try:
        typst.compile(lines.encode(), font_paths=fonts, pdf_standards=["a-2b"], timestamp=0)
    except typst.TypstError as error:
        missing = [letter or chr(int(code, 16)) for code, letter in _WITHOUT_GLYPH.findall(error.diagnostic)]
    return fonts.families(), missing


def _compiled(data: bytes) -> bytes:
    files: Any = {"main.typ": (resource("publish") / "book.typ").read_bytes(), "book.json": data}
    made = typst.compile(files, font_paths=_installed_fonts(), pdf_tags=False)
    assert isinstance(made, bytes)
    return made
