"""The second reading of a dump: the text of the linked articles and the openings of the rest."""

import re
from collections import deque
from collections.abc import Container, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from lexitool.errors import InputError
from lexitool.formats.packed import WORKERS
from lexitool.processes import follow_parent
from lexitool.progress import Progress
from lexitool.wiki.folder import Dump
from lexitool.wiki.markup import opening, prose
from lexitool.wiki.pages import ARTICLE, TEMPLATE, WikiPage, read_pages, wikitext
from lexitool.wiki.survey import Survey

BATCH_BYTES = 1 << 20
# Below this size on disk, dumps are done before worker processes could start.
WORTH_PROCESSES_BYTES = 4_000_000
_MEDIA, _FILE, _CATEGORY = -2, 6, 14


class Extracted(NamedTuple):
    id: int
    title: str
    is_disambiguation: bool
    opening: str = ""
    # Empty unless the article is linked.
    text: str = ""


@dataclass(frozen=True)
class _Rules:
    path: Path
    hidden_namespaces: frozenset[str]
    disambiguation_mark: re.Pattern[str]


@contextmanager
def workers(dumps: list[Dump]) -> Iterator[Executor]:
    """Regular expressions hold the interpreter lock, so only processes can share that work."""
    is_large = sum(path.stat().st_size for dump in dumps for path in dump.pages) > WORTH_PROCESSES_BYTES
    pool = (
        ProcessPoolExecutor(WORKERS, get_context("spawn"), follow_parent)
        if is_large
        else ThreadPoolExecutor(1)
    )
    try:
        yield pool
    except BrokenExecutor as error:
        raise InputError("Reading the dumps was stopped from outside, perhaps for lack of memory.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def extract(
    dump: Dump, survey: Survey, linked: Container[str], pool: Executor, progress: Progress
) -> Iterator[Extracted]:
    """`linked` holds title keys. Only a few batches are under way at once, to bound memory."""
    waiting: deque[Future[list[Extracted]]] = deque()
    hidden = frozenset(
        name for name, key in survey.site.namespaces.items() if key in (_MEDIA, _FILE, _CATEGORY)
    )
    mark = _disambiguation_mark(survey)
    for path, step in progress.shares(dump.pages):
        rules = _Rules(path, hidden, mark)
        batch: list[tuple[WikiPage, bool]] = []
        size = 0
        for page in read_pages(path, survey.site, step):
            if page.namespace != ARTICLE or page.redirect is not None:
                continue
            in_full = survey.site.title_key(page.title) in linked
            if page.id in survey.disambiguation_ids:
                yield Extracted(page.id, page.title, True)
            elif in_full or not dump.linked_only:
                batch.append((page, in_full))
                size += len(page.xml)
            if size > BATCH_BYTES:
                waiting.append(pool.submit(_extract_batch, batch, rules))
                batch, size = [], 0
                yield from _finished(waiting)
        waiting.append(pool.submit(_extract_batch, batch, rules))
        yield from _finished(waiting)
    for future in waiting:
        yield from future.result()


def _finished(waiting: deque[Future[list[Extracted]]]) -> list[Extracted]:
    return waiting.popleft().result() if len(waiting) > 3 * WORKERS else []


def _disambiguation_mark(survey: Survey) -> re.Pattern[str]:
    prefixes = ["template", *(name for name, key in survey.site.namespaces.items() if key == TEMPLATE)]
    prefix, name = (
        "|".join(re.escape(each).replace(r"\ ", "[ _]") for each in sorted(names) if each)
        for names in (prefixes, survey.disambiguation_templates)
    )
    return re.compile(rf"\{{\{{\s*+(?i:(?:(?:{prefix}):)?(?:{name}))\s*+[|}}]")


def _extract_batch(batch: list[tuple[WikiPage, bool]], rules: _Rules) -> list[Extracted]:
    return [_extract_page(page, in_full, rules) for page, in_full in batch]


def _extract_page(page: WikiPage, in_full: bool, rules: _Rules) -> Extracted:
    # The edit summary comes before the text, and may well name the template.
    raw = page.xml[page.xml.rfind(b"<text") :].decode(errors="replace")
    if (
        "__DISAMBIG__" in raw
        or page.title.endswith("(disambiguation)")
        or rules.disambiguation_mark.search(raw)
    ):
        return Extracted(page.id, page.title, True)
    text = prose(wikitext(page.xml, rules.path, page.title, lead_only=not in_full), rules.hidden_namespaces)
    if not text and not in_full:
        text = prose(wikitext(page.xml, rules.path, page.title), rules.hidden_namespaces)
    return Extracted(page.id, page.title, False, opening(text), text if in_full else "")
