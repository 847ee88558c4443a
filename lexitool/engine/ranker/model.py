"""The ranker, from a task to its rankings."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from threadpoolctl import threadpool_limits

from lexitool.engine.analyser.families import with_families
from lexitool.engine.analyser.tokenised import TokenisedCorpus
from lexitool.engine.numeric.compiled import side_by_side, two_at_a_time
from lexitool.engine.numeric.memory import give_back_memory
from lexitool.engine.ranker.alignment import share_read
from lexitool.engine.ranker.auxiliary import AuxiliaryLinks
from lexitool.engine.ranker.encoding import trusted_encoding
from lexitool.engine.ranker.language import Monolingual
from lexitool.engine.ranker.network import Networks
from lexitool.engine.ranker.pairing import Pairing
from lexitool.engine.ranker.passes import AuxiliaryEvidence, beliefs, first_signals, second_signals
from lexitool.engine.ranker.rankings import form_groups, ranking
from lexitool.engine.ranker.signals import BACKWARD, FORWARD, Signals
from lexitool.engine.task import Rankings, Task
from lexitool.files import resource
from lexitool.progress import Progress
from lexitool.records.arrays import Sparse

DISTRUSTED = "The pretrained encoder does not know these languages well enough, so it was left out."
SAMPLED = "The corpus is very large, so the counts given as reasons are from {:.0%} of its shared documents."
# Languages, or pairs of them, worked on at once. More would cost memory and gain little.
_AT_ONCE = 3
# With more running words than these, memory matters more: first in the pairs, and then in the languages too.
_LARGE, _HUGE = 8_000_000, 30_000_000
# With fewer running words than this the second pass is made twice, which costs little and helps most there.
_SMALL = 2_500_000


@cache
def shipped_networks() -> Networks:
    return Networks.from_json(resource("ranker.json").read_text("utf-8"))


def fit(task: Task, progress: Progress) -> "Ranker":
    return Ranker(task, shipped_networks())


class Ranker:
    def __init__(self, task: Task, networks: Networks) -> None:
        self.task, self.networks = task, networks

    def rank(self, top: int, progress: Progress) -> Rankings:
        # The work is shared between cores here, so the libraries' own threads would only get in its way.
        with threadpool_limits(1):
            signals, help_, (source, target) = self._gather(top, progress.part(0, 0.92))
            give_back_memory()
            network = self.networks.with_encoder if help_.encoding else self.networks.second
            progress.update(0.92, "Ranking translations")
            confidence = network.confidence(signals)
            give_back_memory()
            forward, backward = two_at_a_time(
                lambda way: ranking(signals, network, confidence[way], way, top), (FORWARD, BACKWARD)
            )
        groups = None
        # Dictionary forms are words of their own already.
        if source.words.filing is None:
            ways = (source, target, forward), (target, source, backward)
            of_source, of_target = two_at_a_time(lambda way: form_groups(*way), ways)
            groups = of_source, of_target
        notes = [DISTRUSTED] if self.task.vectors and not help_.encoding else []
        if (share := share_read(self.task.source, self.task.target)) < 1:
            notes.append(SAMPLED.format(share))
        return Rankings(
            forward, backward, tuple(pivot.bridge() for pivot in help_.pivots), tuple(notes), groups
        )

    def _gather(
        self, top: int, progress: Progress
    ) -> tuple[Signals, AuxiliaryEvidence, tuple[Monolingual, Monolingual]]:
        task = self.task
        settling = settles(task)
        # In rough units of work: the languages, the pairs of them, and the last pass.
        work = np.cumsum([2 + len(task.aux), 5.5 * (1 + 2 * len(task.aux)) if settling else 3, 2.5])
        learned, paired, _ = work / work[-1]
        learning = progress.part(0, learned, "Learning how each language uses its words")
        sides = task.source, task.target, *task.aux
        tokens = sum(len(side.tokens) for side in sides)
        languages, at_once = (_AT_ONCE, _AT_ONCE) if tokens < _LARGE else (2, 1) if tokens < _HUGE else (1, 1)
        source, target, *helpers = side_by_side(learn_language, sides, learning, languages)

        def line_up(couple: tuple[Monolingual, Monolingual], step: Progress) -> tuple[Pairing | None, Sparse]:
            first = step.part(0, 0.55 if settling else 1)
            pairing = Pairing(*couple, first.part(0, 0.6))
            table = beliefs(first_signals(pairing), self.networks.first)
            if settling:
                signals = second_signals(pairing, table, AuxiliaryEvidence(), step.part(0.55, 0.95))
                table = beliefs(signals, self.networks.second)
            return pairing if couple == (source, target) else None, table

        matching = progress.part(learned, paired, "Matching sentences")
        (pairing, table), *others = side_by_side(line_up, couples(source, target, helpers), matching, at_once)
        assert pairing
        weighing = progress.part(paired, 1, "Weighing the evidence")
        pivots = pivots_of(helpers, [links for _, links in others])
        help_ = AuxiliaryEvidence(pivots, trusted_encoding(pairing, table, task.vectors))
        return second_signals(pairing, table, help_, weighing, top), help_, (source, target)


def learn_language(side: TokenisedCorpus, progress: Progress) -> Monolingual:
    return Monolingual(with_families(side, progress.part(0, 0.25)), progress.part(0.25, 1))


def settles(task: Task) -> bool:
    """Whether the second pass is made once on the documents alone, before it is made for good."""
    return bool(task.aux) or len(task.source.tokens) + len(task.target.tokens) < _SMALL


def couples(
    source: Monolingual, target: Monolingual, helpers: Sequence[Monolingual]
) -> list[tuple[Monolingual, Monolingual]]:
    return [(source, target), *((main, helper) for helper in helpers for main in (source, target))]


def pivots_of(helpers: Sequence[Monolingual], tables: Sequence[Sparse]) -> list[AuxiliaryLinks]:
    """`tables` are those of all `couples` but the first."""
    return [AuxiliaryLinks(*parts) for parts in zip(helpers, tables[::2], tables[1::2], strict=True)]
