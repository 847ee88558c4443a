"""Matches documents by their stems, learns more stems from the matches, and matches again.

A glossary learned from a pair would vouch for that pair, right or wrong. So the source documents are dealt
into folds, and each fold is judged by what the others teach.
"""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from lexitool.engine.numeric.compiled import blocks
from lexitool.engine.numeric.membership import among
from lexitool.engine.numeric.nearest import best_cells, strongest
from lexitool.engine.numeric.pairs import Pairs, row_sums
from lexitool.engine.pairing.glossary import by_position, learned
from lexitool.engine.pairing.piles import Pile
from lexitool.engine.pairing.shortlist import shared_company, shortlist
from lexitool.engine.pairing.sureness import CLEAR_LEAD, Signs, beyond_chance, sureness
from lexitool.engine.ranker.passages import Counts, count_words
from lexitool.engine.ranker.sentences import matching_sentences
from lexitool.progress import Progress
from lexitool.records.arrays import Floats, Ints, Sparse

# More folds lose less of what there is to learn, which matters while pairs are few.
_FEW_FOLDS, _MANY_FOLDS, _AMPLE_PAIRS = 3, 6, 800
_MOST_ROUNDS = 10
# The rounds end when one adds less than this share to the partners expected.
_LEAST_GAIN = 0.015
# So many candidates of each document are compared sentence by sentence.
_EXAMINED = 4
# In a pair's score, beside its closeness. Chosen by the true pairs found on corpora with known ids.
_MATCHED_WEIGHT, _COMPANY_WEIGHT = 0.8, 2.5
_FAINTEST = 0.02
# How much closeness a pair loses if one of the two surely has another partner.
_TAKEN = 0.5
_PAIRS_AT_ONCE = 3000
# The glossary is learned from the surest matching sentences, and no more than so many.
_MOST_SENTENCES, _LEAST_WEIGHT = 100_000, 0.1


def _no_pairs() -> Ints:
    return np.zeros((0, 2), np.int32)


@dataclass(frozen=True)
class Settled:
    """What a person has said, in rows of (source document, target document)."""

    partners: Ints = field(default_factory=_no_pairs)
    strangers: Ints = field(default_factory=_no_pairs)


@dataclass(frozen=True)
class Matches:
    """Documents that are each other's best match, unless that is very poor."""

    pairs: Pairs
    sureness: Floats
    glossary: Sparse

    @property
    def beyond_chance(self) -> bool:
        return beyond_chance(self.sureness, min(self.pairs.shape))


@dataclass(frozen=True)
class _Sentences:
    """The matching sentences of many pairs of documents, and the pair that each is from."""

    counts: Counts
    owners: Ints


def match_documents(
    source: Pile, target: Pile, hints: Sparse, settled: Settled, progress: Progress
) -> Matches:
    """`hints` is the glossary to start from."""
    matches = _rounds(source, target, hints, hints, settled, progress.part(0, 0.9))
    if matches.beyond_chance:
        return matches
    # With no name or number in common, passages or chapters may still come in the same order.
    opening = by_position(source, target, hints)
    in_order = _rounds(source, target, opening, hints, settled, progress.part(0.9, 1))
    return in_order if in_order.beyond_chance else matches


def _rounds(
    source: Pile, target: Pile, opening: Sparse, hints: Sparse, settled: Settled, progress: Progress
) -> Matches:
    glossaries, folds, expected = [opening], np.zeros(len(source), np.int64), [0.0]
    earlier = sparse.csr_array((len(source), len(target)), dtype=np.float32)
    for number in range(_MOST_ROUNDS):
        # Most piles need few rounds, so the early ones take most of the bar.
        step = progress.part(1 - 0.75**number, 1 - 0.75 ** (number + 1))
        near, closeness = shortlist(source, target, folds, glossaries, step.part(0, 0.4))
        pairs, closeness = _examined(near, closeness, earlier, settled)
        sentences = _matching(source, target, pairs, folds, glossaries, step.part(0.4, 0.7))
        matched = np.bincount(sentences.owners, sentences.counts.weights**1.5, len(pairs)).astype(np.float32)
        company = shared_company(source, target, pairs, earlier)
        scores = closeness + _MATCHED_WEIGHT * np.log1p(matched) + _COMPANY_WEIGHT * company
        leads = _leads(pairs, scores - _TAKEN * _taken(pairs, earlier))
        mutual = leads.min(axis=0) > 0
        lengths = np.minimum(source.opening_sentences[pairs.sources], target.opening_sentences[pairs.targets])
        # Being left over makes two documents each other's best, but no surer.
        chances = sureness(mutual, Signs(closeness, company, matched, lengths, _leads(pairs, scores)))
        chances[among(pairs.sources, pairs.targets, settled.partners)] = 1
        earlier = pairs.table(chances)
        expected.append(float(chances.sum()))
        if number == _MOST_ROUNDS - 1 or _has_levelled(expected, min(pairs.shape)):
            break
        # A near miss teaches too: it is often on a like topic.
        teaching = np.clip(1 + 3 * np.minimum(leads, 0).sum(axis=0), 0, 1)
        fold_count = _FEW_FOLDS if np.count_nonzero(mutual) > _AMPLE_PAIRS else _MANY_FOLDS
        folds = np.random.default_rng(number).permutation(len(source)) % fold_count
        glossaries = [
            learned(_surest(sentences, teaching * (folds[pairs.sources] != fold)), hints)
            for fold in step.part(0.7, 1).each(range(fold_count))
        ]
    kept = chances > _FAINTEST
    return Matches(pairs.only(kept), chances[kept], sum(glossaries[1:], glossaries[0]) / len(glossaries))


def _joined(parts: list[_Sentences]) -> _Sentences:
    counts = Counts(
        sparse.vstack([part.counts.source for part in parts], "csr"),
        sparse.vstack([part.counts.target for part in parts], "csr"),
        np.concatenate([part.counts.weights for part in parts]),
    )
    return _Sentences(counts, np.concatenate([part.owners for part in parts]))


def _has_levelled(expected: list[float], documents: int) -> bool:
    """With few partners found, one poor round is no reason to stop."""
    patience = 1 if expected[-1] > 0.3 * documents or expected[-1] > 300 else 3
    if len(expected) <= patience + 1:
        return False
    before = expected[-1 - patience]
    return expected[-1] - before <= max(_LEAST_GAIN * before, 0.3)


def _taken(near: Pairs, earlier: Sparse) -> Floats:
    """How sure the last round was that either document of a pair belongs with another."""
    of_sources, of_targets = row_sums(earlier), row_sums(earlier.T)
    return (
        np.asarray(np.maximum(of_sources[near.sources], of_targets[near.targets]) - near.pick(earlier)) ** 2
    )


def _examined(near: Pairs, closeness: Floats, earlier: Sparse, settled: Settled) -> tuple[Pairs, Floats]:
    """The pairs worth reading. Those that a person has settled have no rivals."""
    taken = np.isin(near.sources, settled.partners[:, 0]) | np.isin(near.targets, settled.partners[:, 1])
    closeness = np.where(taken | among(near.sources, near.targets, settled.strangers), 0, closeness)
    proposals = [(settled.partners[:, 0], settled.partners[:, 1])]
    for values, width in ((closeness - _TAKEN * _taken(near, earlier), _EXAMINED), (closeness, 2)):
        of_sources, of_targets = near.best(values)
        behind = np.maximum(of_sources[near.sources], of_targets[near.targets]) - values
        proposals += strongest(near.table(np.where(behind < CLEAR_LEAD, values, 0)), width).proposals()
    pairs = Pairs.union(proposals, near.shape)
    confirmed = among(pairs.sources, pairs.targets, settled.partners)
    return pairs, np.where(confirmed, 1, pairs.pick(near.table(closeness)))


def _matching(
    source: Pile, target: Pile, pairs: Pairs, folds: Ints, glossaries: list[Sparse], progress: Progress
) -> _Sentences:
    shape = glossaries[0].shape
    batches = [
        (glossary, chosen[block])
        for fold, glossary in enumerate(glossaries)
        for chosen in [np.flatnonzero(folds[pairs.sources] == fold)]
        for block in blocks(len(chosen), _PAIRS_AT_ONCE)
    ]
    no_sources, no_targets = (sparse.csr_array((0, stems), dtype=np.float32) for stems in shape)
    found = [_Sentences(Counts(no_sources, no_targets, np.zeros(0, np.float32)), np.zeros(0, np.int64))]
    for glossary, chosen in progress.each(batches):
        first, second = source.openings_of(pairs.sources[chosen]), target.openings_of(pairs.targets[chosen])
        passages = matching_sentences(first, second, glossary)
        owners = chosen[np.searchsorted(first.document_starts, passages.in_source[:, 0], "right") - 1]
        found.append(
            _Sentences(count_words(passages, (first.stem_tokens, second.stem_tokens), shape), owners)
        )
    return _joined(found)


def _leads(pairs: Pairs, scores: Floats) -> Floats:
    """How far each pair is ahead of its source document's other pairs, and of its target document's."""
    leads = []
    for own, other, size in (
        (pairs.sources, pairs.targets, pairs.shape[0]),
        (pairs.targets, pairs.sources, pairs.shape[1]),
    ):
        best = best_cells(own, other, scores, size, 2)
        # Of two that tie, such as copies of one text, the first wins.
        ahead = np.maximum(scores - best.values[own, 1], 1e-6)
        leads.append(np.where(best.ids[own, 0] == other, ahead, np.minimum(scores - best.values[own, 0], 0)))
    return np.array(leads)


def _surest(sentences: _Sentences, teaching: Floats) -> Counts:
    counts = sentences.counts
    weights = (counts.weights * teaching[sentences.owners]).astype(np.float32)
    kept = np.sort(np.argsort(-weights, kind="stable")[:_MOST_SENTENCES])
    kept = kept[weights[kept] > _LEAST_WEIGHT]
    return Counts(counts.source[kept], counts.target[kept], weights[kept])
