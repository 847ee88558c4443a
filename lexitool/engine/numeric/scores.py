"""From rows of scores to ranked candidates, a block at a time, so no table of all word pairs is ever held."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from lexitool.engine.numeric.compiled import CORES, blocks, in_parallel
from lexitool.engine.numeric.nearest import best_in_rows
from lexitool.engine.task import Rankings
from lexitool.progress import Progress
from lexitool.records.arrays import Floats, Ints
from lexitool.records.run import AuxiliaryRanking, Ranking

Result = TypeVar("Result")

BLOCK_CELLS = 4_000_000
# Stands in for a probability of 0, so that two known words always have a finite relatedness.
LEAST_PROBABILITY = 1e-12


@dataclass(frozen=True)
class ScoreRows:
    """One direction of a method: how strongly each word of one language calls up each word of another."""

    # A new float32 row for each word asked for. No score is negative; a word without evidence has only zeros.
    rows: Callable[[Ints], Floats]
    word_count: int
    candidate_count: int

    def triggers(self, words: Ints) -> Floats:
        """The trigger probabilities P(t|s): the rows, each scaled to sum to 1."""
        rows = self.rows(words)
        rows /= np.maximum(rows.sum(axis=1, keepdims=True), np.finfo(np.float32).tiny)
        return rows

    def each_block(
        self, work: Callable[[Ints], Result], progress: Progress, words: Ints | None = None
    ) -> list[Result]:
        """What `work` makes of each block of these words, or of all words, in order."""
        ids = np.arange(self.word_count) if words is None else words
        parts = [ids[block] for block in blocks(len(ids), max(1, BLOCK_CELLS // self.candidate_count))]
        results = []
        with threadpool_limits(1):
            for batch in progress.each(blocks(len(parts), 2 * CORES)):
                results += in_parallel(work, parts[batch])
        return results

    def best(self, top: int, progress: Progress) -> Ranking:
        """Weights are trigger probabilities. Of two that tie, the commoner word comes first."""
        found = self.each_block(lambda words: best_in_rows(self.triggers(words), top), progress)
        candidates, weights = np.vstack([b.ids for b in found]), np.vstack([b.values for b in found])
        return Ranking(candidates, weights, np.full_like(weights, np.nan))

    def between(self, words: Ints, candidates: Ints, progress: Progress) -> Floats:
        """The trigger probabilities of only these candidates. NaN for a word without evidence."""

        def chosen(block: Ints) -> Floats:
            rows = self.triggers(block)
            return np.where(rows.any(axis=1, keepdims=True), rows[:, candidates], np.nan)

        return np.vstack(
            [np.zeros((0, len(candidates)), np.float32), *self.each_block(chosen, progress, words)]
        )


@dataclass(frozen=True)
class ScoredModel:
    """The `Model` of any method that scores every pair of words."""

    forward: ScoreRows
    backward: ScoreRows
    bridges: Callable[[Progress], tuple[AuxiliaryRanking, ...]] | None = None
    notes: tuple[str, ...] = ()

    def rank(self, top: int, progress: Progress) -> Rankings:
        half = 0.4 if self.bridges else 0.5
        return Rankings(
            self.forward.best(top, progress.part(0, half)),
            self.backward.best(top, progress.part(half, 2 * half)),
            self.bridges(progress.part(2 * half, 1)) if self.bridges else (),
            self.notes,
        )

    def between(self, words: Ints, others: Ints, progress: Progress) -> Floats:
        """log p(t|s)p(s|t), with a row for each of the source `words` and a column for each other."""
        there = self.forward.between(words, others, progress.part(0, 0.3))
        back = self.backward.between(others, words, progress.part(0.3, 1)).T
        return np.asarray(np.log(there.clip(LEAST_PROBABILITY) * back.clip(LEAST_PROBABILITY)))
