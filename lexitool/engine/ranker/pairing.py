"""Two languages lined up: their shortlist of word pairs, and what the shared documents say of any pair."""

from dataclasses import dataclass
from itertools import chain

import numpy as np

from lexitool.engine.numeric.compiled import two_at_a_time
from lexitool.engine.numeric.nearest import nearest
from lexitool.engine.numeric.pairs import Pairs
from lexitool.engine.ranker.alignment import align
from lexitool.engine.ranker.ibm_model1 import link_counts, strength
from lexitool.engine.ranker.language import Monolingual
from lexitool.engine.ranker.passages import Counts, sketches
from lexitool.engine.ranker.spelling import likeness, run_profiles
from lexitool.progress import Progress
from lexitool.records.arrays import Floats, Ints

# How many partners each kind of evidence proposes for a word.
_PROPOSED = {"articles": 10, "spelling": 6, "sentences": 8}


@dataclass(frozen=True)
class DirectSignals:
    """What spelling and the matching passages say of each pair."""

    whole: Floats
    opening: Floats
    # These three are by kind of passage.
    cosines: dict[str, Floats]
    links: dict[str, Floats]
    strengths: dict[str, Floats]
    # All of the above as one rough chance, which is enough to start from.
    guess: Floats
    # The links that each pair was taken to have before any were counted.
    prior: Floats


class Pairing:
    def __init__(self, source: Monolingual, target: Monolingual, progress: Progress) -> None:
        self.source, self.target, self.shape = source, target, (len(source), len(target))
        self.alignment = align(source.side, target.side, progress.part(0, 0.7))
        self.counts = {
            "articles": self.alignment.word_counts(self.alignment.slices),
            "sentences": self.alignment.word_counts(self.alignment.sentences),
        }

        def propose(kind: str) -> list[tuple[Ints, Ints]]:
            progress.check()
            by_spelling = kind == "spelling"
            rows = (
                run_profiles(source.runs, target.runs)
                if by_spelling
                else sketches(self.counts[kind].profiles())
            )
            return nearest(*rows, _PROPOSED[kind]).proposals()

        proposals = chain.from_iterable(two_at_a_time(propose, _PROPOSED))
        self.single = np.concatenate([side.phrases.sizes == 1 for side in self.alignment.sides])
        self.shortlist = Pairs.union(proposals, self.shape)
        self.document_frequencies = [
            np.diff(side.document_counts.indptr).astype(np.float32) for side in self.alignment.sides
        ]

    def direct(self, pairs: Pairs, costs: Floats, prior: Floats | float = 0) -> DirectSignals:
        """`prior` counts as so many links seen already."""
        whole, opening = likeness(pairs, self.source.letters, self.target.letters, costs)
        spelled = np.maximum(2 * np.maximum(whole, opening) - 1, 0) ** 2
        prior = prior + 2 * spelled

        def weigh(counts: Counts) -> tuple[Floats, Floats, Floats]:
            cosines = pairs.dots(*counts.profiles())
            links = link_counts(pairs, counts, cosines**2 * (1 + 3 * prior), prior, self.single)
            return cosines, links, strength(pairs, counts, links)

        cosines, links, strengths = (
            dict(zip(self.counts, values, strict=True))
            for values in zip(*two_at_a_time(weigh, self.counts.values()), strict=True)
        )
        linked = sum(0.5 * strengths[name] * links[name] / (links[name] + 1) for name in links)
        guess = np.minimum(linked + spelled * (0.15 + 0.5 * cosines["articles"]), 1)
        return DirectSignals(whole, opening, cosines, links, strengths, guess, prior)
