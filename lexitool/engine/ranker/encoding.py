"""The pretrained encoder's view of two languages, and how far the corpus bears it out."""

from dataclasses import dataclass

import numpy as np

from lexitool.engine.numeric.nearest import Nearest, nearest_by_leading_axes
from lexitool.engine.numeric.pairs import Pairs
from lexitool.engine.ranker.meaning import anchors
from lexitool.engine.ranker.pairing import Pairing
from lexitool.engine.ranker.signals import Signals
from lexitool.engine.ranker.spelling import likeness, usual_costs
from lexitool.records.arrays import Floats, Sparse

_NEAREST = 15
# Languages that it knows score 0.5 to 1, and enciphered ones about 0.
_LEAST_TRUST = 0.15
_FEWEST_WITNESSES, _MOST_WITNESSES = 30, 500
# A power of the corpus's own belief. A middling one adds nothing to the score, which has the same evidence.
_ONLY_THE_SUREST = 8


@dataclass(frozen=True)
class Encoding:
    vectors: tuple[Floats, Floats]
    nearest: Nearest
    trust: float

    def table(self, shape: tuple[int, int]) -> Sparse:
        """The pairs that the encoder alone is fairly sure of."""
        closest = Pairs.union(self.nearest.proposals(2), shape)
        margin = self.nearest.csls(closest, closest.dots(*self.vectors))
        return closest.table(0.5 * self.trust * np.clip(5 * margin, 0, 1))

    def add_signals(self, signals: Signals, cosines: Floats, unaided: Floats) -> None:
        """`unaided` is the belief in each pair from the corpus alone."""
        signals.assurances = unaided**_ONLY_THE_SUREST, cosines
        closeness = self.nearest.csls(signals.pairs, cosines)
        signals.add("encoder/cosine", cosines, with_rivals=True)
        signals.add("encoder/closeness", closeness)
        signals.add("encoder/trusted", self.trust * (closeness + 0.5), with_rivals=True)
        # Being the encoder's very first choice counts for much more than being a close second.
        pairs, (of_sources, of_targets) = signals.pairs, signals.rivals["encoder/cosine"]
        behind = cosines - of_sources[pairs.sources], cosines - of_targets[pairs.targets]
        signals.add_sides("encoder/first", *(np.exp(25 * side) for side in behind))
        sources, targets = (np.full(size, self.trust, np.float32) for size in signals.pairs.shape)
        signals.of_words["encoder/trust"] = sources, targets


def trusted_encoding(
    pairing: Pairing, table: Sparse, vectors: tuple[Floats, Floats] | None
) -> Encoding | None:
    """Trust is the share of the corpus's surest pairs that the encoder also finds, beyond chance.

    Words that look alike do not count, since an encoder matches those in any language.
    """
    if vectors is None:
        return None
    near = nearest_by_leading_axes(*vectors, _NEAREST)
    sure, weights = anchors(table)
    spelled = np.maximum(*likeness(sure, pairing.source.letters, pairing.target.letters, usual_costs()))
    surest = np.argsort(-weights, kind="stable")
    witnesses = surest[spelled[surest] < 0.5][: np.clip(len(sure) // 4, _FEWEST_WITNESSES, _MOST_WITNESSES)]
    found = (near.of_sources.ids[sure.sources[witnesses]] == sure.targets[witnesses, None]).any(axis=1)
    chance = min(0.9, _NEAREST / pairing.shape[1])
    trust = float(found.sum() / (len(found) + 5) - chance) / (1 - chance)
    return Encoding(vectors, near, trust) if trust >= _LEAST_TRUST else None
