"""Learning from pairs that people have judged: which evidence holds here, and which forms they choose."""

from dataclasses import replace

import numpy as np
from scipy import optimize, sparse, special

from lexitool.engine.analyser.endings import ending_numbers
from lexitool.engine.numeric.membership import among
from lexitool.records.arrays import Flags, Floats, Ints, Sparse
from lexitool.records.run import NO_WORD, Ranking, Run, Vocabulary

# Penalties on the squares of the weights, of measures and of categories.
_AMOUNT_L2_PENALTY, _KIND_L2_PENALTY = 2.5, 1.5
_SLIP = 0.05
# In log odds: what a decision says of its two words' other forms, an accepted pair, and a rejected one.
_FORMS_ACCEPTED, _FORMS_REJECTED = 2.5, -1.0
_SURE = 7.0
_FLOOR = -30.0


def learn(run: Run, accepted: Ints, rejected: Ints) -> Run:
    """Both have rows of (source id, target id). A method that gives no confidence is left as published."""
    if not (len(accepted) or len(rejected)) or not run.forward.evidence:
        return run
    forward = _relearned(run.forward, run.source, run.target, accepted, rejected)
    backward = _relearned(run.backward, run.target, run.source, accepted[:, ::-1], rejected[:, ::-1])
    return replace(run, forward=forward, backward=backward)


def learn_known(run: Run, known: Ints) -> Run:
    """Pairs that nothing suggested are added only afterwards, or they would teach that evidence fails."""
    if not run.forward.evidence:
        return run
    run = learn(run, known, known[:0])
    return replace(run, forward=_with(run.forward, known), backward=_with(run.backward, known[:, ::-1]))


def _with(ranking: Ranking, known: Ints) -> Ranking:
    """Each known pair that a row lacks takes the place of its weakest candidate."""
    made = ranking.reordered(np.arange(ranking.candidates.shape[1])[None])
    for word, candidate in known.tolist():
        if candidate not in made.candidates[word]:
            cell = word, made.weights[word].argmin()
            made.candidates[cell], made.weights[cell] = candidate, np.exp(_SURE)
            made.confidence[cell] = special.expit(_SURE)
            for table in made.evidence.values():
                table[cell] = 0
    return _sorted(made)


def _sorted(ranking: Ranking) -> Ranking:
    return ranking.reordered(np.argsort(-ranking.weights, axis=1, kind="stable"))


def _relearned(
    ranking: Ranking, words: Vocabulary, others: Vocabulary, accepted: Ints, rejected: Ints
) -> Ranking:
    filled = ranking.candidates != NO_WORD
    rows, candidates = np.arange(len(words))[:, None], ranking.candidates.clip(0)
    right, wrong = (filled & among(rows, candidates, pairs) for pairs in (accepted, rejected))
    odds = np.log(np.where(filled, ranking.weights, np.exp(_FLOOR)), dtype=np.float32)

    amounts, kinds = _amounts(ranking, odds, words, others), _kinds(candidates, words, others)
    amount_weights, kind_weights = _fit(odds, amounts, kinds, right, wrong)
    learned = odds + filled * (np.tensordot(amount_weights, amounts, 1) + kind_weights[kinds].sum(axis=0))
    # Preferring one candidate to another is no ground for being surer of the word as a whole.
    learned -= np.maximum(special.logsumexp(learned, axis=1) - special.logsumexp(odds, axis=1), 0)[:, None]

    for pairs, shift in ((accepted, _FORMS_ACCEPTED), (rejected, _FORMS_REJECTED)):
        groups = np.column_stack([words.groups[pairs[:, 0]], others.groups[pairs[:, 1]]])
        # Only for the word's other forms: its own other candidates may be rejected just for their endings.
        unjudged = ~np.isin(rows, pairs[:, 0])
        learned += shift * (unjudged & among(words.groups[rows], others.groups[candidates], groups))
    learned = np.select([right, wrong], [_SURE + 0.01 * learned, _FLOOR], learned.clip(_FLOOR, _SURE - 1))
    weights = (np.exp(learned) * filled).astype(np.float32)
    return _sorted(replace(ranking, weights=weights, confidence=weights / (1 + weights)))


def _amounts(ranking: Ranking, odds: Floats, words: Vocabulary, others: Vocabulary) -> Floats:
    """Tables of measures, scaled alike and centred on each word's best candidate."""
    candidates = ranking.candidates.clip(0)
    lengths = np.array([len(key) for key in others.keys])
    tables = [table for name, table in ranking.evidence.items() if name.startswith("for ")]
    tables += [
        odds,
        np.log(others.counts)[candidates],
        np.log(lengths)[candidates],
        others.groups[candidates] == candidates,
    ]
    amounts = np.array(tables, np.float32)
    amounts = (amounts - amounts[:, :, :1]) * (ranking.candidates != NO_WORD)
    return np.asarray(amounts / (amounts.std(axis=(1, 2), keepdims=True) + 1e-3))


def _kinds(candidates: Ints, words: Vocabulary, others: Vocabulary) -> Ints:
    """Tables of category numbers: how the candidate ends, alone and with how the word ends."""
    tables = [ending_numbers(others.keys, letters)[candidates] for letters in (1, 2, 3)]
    capitals = [np.array([form[:1].isupper() for form in side.forms]) for side in (words, others)]
    tables.append(2 * capitals[0][:, None] + capitals[1][candidates])
    tables.append(np.array([others.ids.get(key, NO_WORD) for key in words.keys])[:, None] == candidates)
    for letters in (1, 2):
        # Hashed, since few of the possible pairs of endings occur.
        tables.append((ending_numbers(words.keys, letters)[:, None] * 40_503 + tables[letters - 1]) % 65_521)
    sizes = [int(table.max()) + 1 for table in tables]
    return np.array(
        [table + start for table, start in zip(tables, np.cumsum(sizes) - sizes, strict=True)], np.int32
    )


def _fit(odds: Floats, amounts: Floats, kinds: Ints, right: Flags, wrong: Flags) -> tuple[Floats, Floats]:
    """Weights that put accepted pairs first in their rows and make rejected ones unlikely."""
    judged = np.flatnonzero((right | wrong).any(axis=1))
    start, right, wrong = odds[judged].astype(np.float64), right[judged], wrong[judged]
    used, numbers = np.unique(kinds[:, judged].reshape(len(kinds), -1).T, return_inverse=True)
    of_kinds = sparse.csr_array(
        (np.ones(numbers.size), numbers.ravel(), np.arange(0, numbers.size + 1, len(kinds))),
        (start.size, len(used)),
    )
    features: Sparse = sparse.hstack([amounts[:, judged].reshape(len(amounts), -1).T, of_kinds], format="csr")
    l2_penalty = np.repeat([_AMOUNT_L2_PENALTY, _KIND_L2_PENALTY], [len(amounts), len(used)])

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = start + (features @ weights).reshape(start.shape)
        shares = special.softmax(scores, axis=1)
        # A choice that the evidence cannot explain may be a slip, and should not bend the rest.
        on_right = (shares * right).sum(axis=1, keepdims=True)
        likelihood = on_right + _SLIP
        slopes = shares * (on_right - right) / likelihood + wrong * special.expit(scores)
        value = (
            np.logaddexp(0, scores[wrong]).sum() - np.log(likelihood).sum() + 0.5 * l2_penalty @ weights**2
        )
        return float(value), features.T @ slopes.ravel() + l2_penalty * weights

    fitted = optimize.minimize(
        loss, np.zeros(len(l2_penalty)), jac=True, method="L-BFGS-B", options={"maxiter": 50}
    ).x
    kind_weights = np.zeros(int(kinds.max()) + 1, np.float32)
    kind_weights[used] = fitted[len(amounts) :]
    return fitted[: len(amounts)].astype(np.float32), kind_weights
