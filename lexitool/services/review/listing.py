"""Which of a worklist's rows are listed, in what order, and how many of them are done."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from lexitool.lexicon.entries import State
from lexitool.records.arrays import Ints
from lexitool.records.run import NO_WORD
from lexitool.services.review.worklist import Worklist

Order = Literal["frequency", "surest", "least sure", "alphabet"]
# The closeness of a word that a search does not find.
NOT_FOUND = 100


@dataclass(frozen=True)
class Filter:
    state: State | None = None
    conflicted: bool = False
    flagged: bool = False
    counts: tuple[int, float] = (0, np.inf)
    confidence: tuple[float, float] = (0, 1)
    # Only these words, as written.
    words: tuple[str, ...] = ()
    fold_forms: bool = True
    # True lists only names, and False only other words.
    names: bool | None = None


@dataclass(frozen=True)
class Tally:
    done: int
    headwords: int
    # The share of the running text that the finished words and their forms make up.
    covered: float


def select(
    worklist: Worklist,
    wanted: Filter,
    order: Order,
    closeness: Ints | None = None,
    alphabet: Ints | None = None,
) -> Ints:
    """The rows to list. `closeness` is a search's; `alphabet` is each word's place in its language's."""
    worklist.listing_changed = False
    chosen = worklist.listed(wanted.words, fold=wanted.fold_forms and closeness is None)
    confidence, counts, names = worklist.confidence(), worklist.counts, worklist.names()
    chosen &= (wanted.counts[0] <= counts) & (counts <= wanted.counts[1])
    if wanted.confidence != (0, 1):
        chosen &= (wanted.confidence[0] <= confidence) & (confidence <= wanted.confidence[1])
    if wanted.names is not None:
        chosen &= names == wanted.names
    if wanted.state:
        chosen &= worklist.in_state(wanted.state)
    for name in ("flagged", "conflicted"):
        if getattr(wanted, name):
            chosen &= worklist.marks[name]
    if closeness is not None:
        closeness = closeness.copy()
        np.minimum.at(closeness, worklist.shown_as, closeness.copy())
        chosen &= closeness < NOT_FOUND
    words = np.flatnonzero(chosen)
    # A homograph comes next to the entry that owns its word.
    ranked = worklist.ranked[words]
    words = words[np.argsort(np.where(ranked == NO_WORD, worklist.size, ranked), kind="stable")]
    if order == "alphabet" and alphabet is not None:
        places = np.pad(alphabet, (0, len(chosen) - len(alphabet)), constant_values=len(alphabet))
        words = words[np.argsort(places[words], kind="stable")]
    elif order in ("surest", "least sure"):
        words = words[np.argsort(confidence[words] * (-1 if order == "surest" else 1), kind="stable")]
    if order != "alphabet":
        # Names are easy and many, and would crowd out ordinary words.
        words = words[np.argsort(names[words], kind="stable")]
    return words if closeness is None else words[np.argsort(closeness[words], kind="stable")]


def tally(worklist: Worklist, wanted: Filter) -> Tally:
    """Over the whole language, or over the filter's word list if it has one."""
    listed, source = worklist.listed(wanted.words, fold=wanted.fold_forms), worklist.run.source
    done = worklist.in_state(State.DONE) | worklist.in_state(State.NONE_FITS)
    finished = (done | done[worklist.heads])[: len(source)]
    covered = source.counts[finished].sum() / max(1, source.running_words)
    return Tally(int(np.count_nonzero(done & listed)), int(np.count_nonzero(listed)), float(covered))
