"""The small trained network that turns a pair's signals into a score and a confidence."""

import json
from dataclasses import asdict, dataclass, replace

import numpy as np
from scipy.special import expit

from lexitool.engine.numeric.compiled import blocks, in_parallel
from lexitool.engine.ranker.signals import BACKWARD, FORWARD, Signals
from lexitool.engine.ranker.standings import standings
from lexitool.records.arrays import Floats

_PAIRS_A_BLOCK = 4096
_WAYS = (FORWARD, BACKWARD)


@dataclass(frozen=True)
class Network:
    """One hidden layer. As matrix products it scores a million pairs in a fraction of a second."""

    names: list[str]
    # Each signal's mean over shortlisted pairs, nearly all of which are wrong.
    usual: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    # Weights for the measures of `Standings`, giving the log odds of being right.
    calibration: Floats

    def score(self, matrix: Floats) -> Floats:
        return np.asarray(self.output @ self._activations(matrix) + self.output_bias)

    def scores(self, signals: Signals) -> tuple[Floats, Floats]:
        """Of every pair, when ranking forward and when ranking backward."""
        if signals.names != self.names:
            raise ValueError("The ranker was trained on other signals. Run `lexitool train`.")
        scores = np.zeros((2, len(signals.pairs)), np.float32)

        # One matrix serves both ways, since they only read its rows in another order.
        ways = [replace(self, hidden=self.hidden[:, signals.rows(way)]) for way in _WAYS]

        def score(block: slice) -> None:
            matrix = signals.matrix(block)
            scores[:, block] = [network.score(matrix) for network in ways]

        in_parallel(score, blocks(len(signals.pairs), _PAIRS_A_BLOCK))
        return scores[FORWARD], scores[BACKWARD]

    def confidence(self, signals: Signals) -> tuple[Floats, Floats]:
        """The chance that each pair is right, when ranking forward and when ranking backward."""
        odds = (side.log_odds(self.calibration) for side in standings(signals, self.scores(signals)))
        forward, backward = (expit(side.clip(-30, 6)) for side in odds)
        return forward, backward

    def contributions(self, matrix: Floats) -> dict[str, Floats]:
        """What each family of signals adds to each pair's score, against a usual pair."""
        slopes = self.hidden.T @ ((self._activations(matrix) > 0) * self.output[:, None])
        slopes *= matrix - self.usual[:, None]
        families, of_names = np.unique([name.split("/")[0] for name in self.names], return_inverse=True)
        return dict(
            zip(families.tolist(), np.eye(len(families), dtype=np.float32)[:, of_names] @ slopes, strict=True)
        )

    def _activations(self, matrix: Floats) -> Floats:
        sums = self.hidden @ matrix
        sums += self.hidden_bias[:, None]
        return np.asarray(np.maximum(sums, 0, out=sums))


@dataclass(frozen=True)
class Networks:
    first: Network
    second: Network
    with_encoder: Network

    def as_json(self) -> str:
        def plain(array: Floats) -> object:
            return array.astype(np.float64).round(5).tolist()

        return json.dumps(asdict(self), default=plain, separators=(",", ":")) + "\n"

    @classmethod
    def from_json(cls, text: str) -> "Networks":
        def network(names: list[str], **arrays: object) -> Network:
            return Network(names, **{name: np.array(array, np.float32) for name, array in arrays.items()})

        return cls(**{name: network(**stored) for name, stored in json.loads(text).items()})
