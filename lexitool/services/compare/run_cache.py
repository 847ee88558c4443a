"""Several methods run on one corpus, which is tokenised once."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lexitool.engine.analyser.tokenised import TokenisedCorpus
from lexitool.engine.methods import METHODS
from lexitool.engine.task import Task
from lexitool.evaluation.reweighing import WEIGHERS, reweighed
from lexitool.evaluation.scores import DEPTH
from lexitool.evaluation.splits import Split
from lexitool.progress import Progress
from lexitool.records.arrays import Ints
from lexitool.records.corpus import Corpus
from lexitool.records.run import Run, pair_ids
from lexitool.records.settings import Settings
from lexitool.services.induction.feedback import rerank
from lexitool.services.induction.induce import check_settings, prepare_task, rank_task


class RunCache:
    """It keeps its runs, so scoring them again, or adding a method, repeats no work. One job at a time.

    It never takes a run from a project: one made with known pairs would be scored on what it was told.
    """

    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        self.corpus = corpus
        plain = replace(settings, method="ranker", encoder="none", top=max(settings.top, DEPTH))
        self.settings, self.notes = check_settings(corpus, plain)
        self._task: Task | None = None
        self._sides: dict[str, TokenisedCorpus] = {}
        self._runs: dict[Settings, Run] = {}

    def entry(self, method: str, encoder: str = "none") -> Settings:
        """Raises InputError, saying what the method needs, if it cannot run on this corpus."""
        return check_settings(self.corpus, replace(self.settings, method=method, encoder=encoder))[0]

    def task(self, encoder: str, progress: Progress) -> Task:
        if self._task is None or (encoder != "none" and self._task.vectors is None):
            self._task = prepare_task(
                self.corpus, replace(self.settings, encoder=encoder), progress, sides=self._sides
            )
        return replace(self._task, vectors=None) if encoder == "none" else self._task

    def run(self, entry: Settings, progress: Progress) -> Run:
        if entry not in self._runs:
            self._runs[entry] = rank_task(self.task(entry.encoder, progress), entry, progress)
        return self._runs[entry]

    def candidates(
        self, entry: Settings, splits: Sequence[Split], words: Sequence[Ints], progress: Progress
    ) -> list[Ints]:
        """What the method offers for these source and target words after learning from each split.

        Each direction's table is splits × words × places.
        """
        run = self.run(entry, progress)
        if entry.method in WEIGHERS and any(split.accepted for split in splits):
            lessons = [pair_ids(run.source, run.target, split.accepted) for split in splits]
            return reweighed(self.task("none", progress), entry.method, lessons, words, progress)
        forward, backward = [], []
        for split in progress.each(splits):
            learns = METHODS[entry.method].learns_from_known and (split.accepted or split.rejected)
            learned = rerank(run, split.accepted, split.rejected) if learns else run
            forward.append(learned.forward.candidates[words[0], :DEPTH])
            backward.append(learned.backward.candidates[words[1], :DEPTH])
        return [np.array(forward), np.array(backward)]
