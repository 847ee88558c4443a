"""Fits the weights that turn a network's scores into the chance of being right."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from lexitool.engine.numeric.membership import among
from lexitool.engine.ranker.fitting import Answers, Recipe, ranks_among
from lexitool.engine.ranker.network import Network
from lexitool.engine.ranker.signals import FORWARD, Signals
from lexitool.engine.ranker.standings import standings
from lexitool.records.arrays import Flags, Floats

_CALIBRATED_RANKS = 2


@dataclass(frozen=True)
class Outcomes:
    """How the best candidates of the words that a gold list asks about stood, and which were right."""

    measures: Floats
    right: Flags
    weights: Floats


def outcomes(signals: Signals, network: Network, lists: Sequence[Answers]) -> list[Outcomes]:
    pairs, found = signals.pairs, []
    scores = network.scores(signals)
    forward = next(standings(signals, scores))
    for answers in lists:
        asked = np.flatnonzero(np.isin(pairs.sources, answers.pairs[:, 0]))
        ranks = ranks_among(pairs.sources[asked], scores[FORWARD][asked])
        best, ranks = asked[ranks < _CALIBRATED_RANKS], ranks[ranks < _CALIBRATED_RANKS]
        right = among(pairs.sources[best], pairs.targets[best], answers.pairs)
        weights = answers.weight * 50 / np.sqrt(len(best) + 1) / (1 + ranks) ** 2
        found.append(Outcomes(forward.measures(best), right, weights))
    return found


def calibration(sets: Sequence[Outcomes], recipe: Recipe) -> Floats:
    """Logistic regression. No weight is negative, so confidence keeps the order of the scores."""
    rows, right = np.vstack([part.measures for part in sets]), np.concatenate([part.right for part in sets])
    weights = np.concatenate([part.weights for part in sets])

    def loss(factors: Floats) -> tuple[float, Floats]:
        odds = rows @ factors
        value = weights @ (np.logaddexp(0, odds) - right * odds) + 0.05 * factors @ factors
        return float(value), (weights * (expit(odds) - right)) @ rows + 0.1 * factors

    # Only the best candidates are fitted, so the second bound sees to it that the unlikely stay unlikely.
    # Few lessons lack a translation, so the fourth sees to it that confidence falls where one does.
    bounds = [
        (0.05, recipe.most_weight_of_score),
        (0.8, None),
        (0, recipe.most_weight_of_lead),
        (0.8, None),
        *((0, most) for most in recipe.most_weights_of_assurances),
        *[(0, recipe.most_weight_of_corpus)] * 2,
        (None, None),
    ]
    return np.asarray(minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x, np.float32)
