"""Running Typst, with the fonts of this computer and of the desktop bundle.

It runs in a process of its own, since it cannot be interrupted, keeps its memory, and holds up every thread
while it looks through the fonts.
"""

import math
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import typst

from lexitool.errors import InputError
from lexitool.files import resource
from lexitool.processes import StoppedFromOutside, Worker
from lexitool.progress import Progress

Result = TypeVar("Result")
# After no more data than this, a process waits for the next job, so that previews follow each other quickly.
_SMALL_BYTES = 150_000
# Only to move the progress bar, since Typst reports nothing until it has finished.
_BYTES_A_SECOND = 400_000
_WITHOUT_GLYPH = re.compile(r'the text `"(?:\\u\{(\w+)\}|(.))"` could not be displayed')

_waiting: list[Worker] = []


def survey_fonts(letters: Sequence[str], progress: Progress) -> tuple[list[str], list[str]]:
    """The families that are installed, and those of these letters that no font has."""
    return _run(partial(_survey, letters), 0, progress)


def typeset(data: bytes, progress: Progress) -> bytes:
    """The PDF that book.typ makes of this JSON."""
    return _run(partial(_compiled, data), len(data), progress)


def _run(job: Callable[[Progress], Result], size: int, progress: Progress) -> Result:
    worker, started = _free_worker(), time.monotonic()

    def guess_progress() -> None:
        progress.update(math.tanh((time.monotonic() - started) * _BYTES_A_SECOND / size) if size else 0)

    try:
        made = worker.run(job, progress, guess_progress)
    except StoppedFromOutside as error:
        raise InputError(
            "Typesetting was stopped from outside, perhaps for lack of memory. "
            "Close other programs, or choose fewer entries."
        ) from error
    if size > _SMALL_BYTES or _waiting:
        worker.close()
    else:
        _waiting.append(worker)
    return made


def _free_worker() -> Worker:
    with suppress(IndexError):
        if (worker := _waiting.pop()).is_alive():
            return worker
    return Worker()


def _installed_fonts() -> typst.Fonts:
    """Looked for each time, so that a font counts as soon as it is installed."""
    return typst.Fonts(font_paths=[resource("fonts")])


def _survey(letters: Sequence[str], _: Progress) -> tuple[list[str], list[str]]:
    """Typst prints a box for a letter that has no font without a word, except in an archival PDF."""
    fonts, missing = _installed_fonts(), []
    lines = "\n".join(f'#par("\\u{{{ord(letter):x}}}")' for letter in letters)
    try:
        typst.compile(lines.encode(), font_paths=fonts, pdf_standards=["a-2b"], timestamp=0)
    except typst.TypstError as error:
        missing = [letter or chr(int(code, 16)) for code, letter in _WITHOUT_GLYPH.findall(error.diagnostic)]
    return fonts.families(), missing


def _compiled(data: bytes, _: Progress) -> bytes:
    files: Any = {"main.typ": (resource("publish") / "book.typ").read_bytes(), "book.json": data}
    try:
        made = typst.compile(files, font_paths=_installed_fonts(), pdf_tags=False)
    except typst.TypstError as error:
        raise RuntimeError(error.diagnostic) from error
    assert isinstance(made, bytes)
    return made
