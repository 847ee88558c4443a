"""What a pair's confidence is made from, besides the signals that gave its score."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexitool.engine.ranker.signals import BACKWARD, FORWARD, Signals
from lexitool.records.arrays import Floats, Ints

# In uses of headwords. A corpus beyond these is taken to be no smaller, and no larger.
_TINY, _AMPLE = 5_000, 2_000_000


@dataclass(frozen=True)
class Standings:
    """For ranking in one direction. Most measures are of the word, so they keep its candidates' order."""

    # Each pair's word.
    owners: Ints
    # Rows for each pair's score, and for how far that is behind the word's best.
    of_pairs: Floats
    # Rows for the log of the best candidate's share of the word's odds; the share that it gives back; its
    # assurances; its cosine in the articles; the size of the corpus; and 1.
    of_words: Floats

    def measures(self, chosen: Ints) -> Floats:
        """A row for each chosen pair."""
        return np.vstack([self.of_pairs[:, chosen], self.of_words[:, self.owners[chosen]]]).T

    def log_odds(self, weights: Floats) -> Floats:
        of_pairs, of_words = np.split(weights, [len(self.of_pairs)])
        return np.asarray(of_pairs @ self.of_pairs + (of_words @ self.of_words)[self.owners])


def standings(signals: Signals, scores: tuple[Floats, Floats]) -> Iterator[Standings]:
    """Forward, and then backward.

    A word whose translation the corpus lacks has candidates that prefer others. In a small corpus, words
    meet by chance so often that a score promises more than it keeps.
    """
    pairs, ways = signals.pairs, (FORWARD, BACKWARD)
    ends, odds = (pairs.sources, pairs.targets), [np.exp(side.clip(-30, 30)) for side in scores]
    shares = [odds[way] / np.bincount(ends[way], odds[way]).astype(np.float32)[ends[way]] for way in ways]
    uses = min(np.exp(log_counts).sum() for log_counts in signals.of_words["traits/count"])
    size = np.log(np.clip(uses, _TINY, _AMPLE) / _TINY)
    for way in ways:
        best = pairs.best(shares[way])[way].clip(1e-30)
        behind = np.log(shares[way] / best[ends[way]])
        of_words = [
            np.log(best),
            *(
                pairs.best(values * (behind == 0))[way]
                for values in (shares[1 - way], *signals.assurances, signals.values("articles/cosine"))
            ),
            np.full_like(best, size),
            np.ones_like(best),
        ]
        yield Standings(ends[way], np.array([scores[way], behind]), np.array(of_words))
