"""Lines two languages up by their stems, and from those finds the sentences that match."""

from dataclasses import dataclass, replace
from math import ceil

import numpy as np
from scipy import sparse

from lexitool.engine.analyser.tokenised import TokenisedCorpus, shared_ids
from lexitool.engine.numeric.compiled import in_parallel
from lexitool.engine.numeric.nearest import nearest
from lexitool.engine.numeric.pairs import Pairs, pruned, scaled
from lexitool.engine.numeric.tally import tally
from lexitool.engine.ranker.ibm_model1 import link_counts, strength
from lexitool.engine.ranker.passages import Counts, Passages, count_words, sketches
from lexitool.engine.ranker.sentences import matching_sentences
from lexitool.engine.ranker.spelling import letter_numbers, likeness, usual_costs
from lexitool.progress import Progress
from lexitool.records.arrays import Flags, Ints, Sparse

_ROUNDS = 2
# Of both languages together. This many give even the rarest headword ample evidence, and bound the memory.
_MOST_TOKENS = 20_000_000
_NEAREST_STEMS = 8
_LEAST_USES = 3
_LEAST_CHANCE = 0.04


@dataclass(frozen=True)
class Alignment:
    """The shared documents cut into slices, their matching sentences, and the stems that found those."""

    sides: tuple[TokenisedCorpus, TokenisedCorpus]
    slices: Passages
    sentences: Passages
    stem_table: Sparse

    def word_counts(self, passages: Passages) -> Counts:
        source, target = self.sides
        return count_words(
            passages,
            (source.tokens, target.tokens),
            (len(source), len(target)),
            (source.phrases, target.phrases),
        )

    def stem_counts(self, passages: Passages) -> Counts:
        source, target = self.sides
        return count_words(passages, (source.stem_tokens, target.stem_tokens), self.stem_table.shape)


def align(source: TokenisedCorpus, target: TokenisedCorpus, progress: Progress) -> Alignment:
    ids = shared_ids(source, target)
    places = np.linspace(0, len(ids) - 1, ceil(len(ids) * share_read(source, target))).round()
    ids = [ids[int(place)] for place in places]
    sides = source.select(ids), target.select(ids)
    # Position helps even in Wikipedia: 2 slices for 300 words, 10 for 5,000, and never over 1,000 words each.
    lengths = np.sqrt(np.diff(sides[0].document_starts) * np.diff(sides[1].document_starts))
    parts = np.rint(np.maximum(np.sqrt(lengths / 50), lengths / 1000)).astype(np.int64).clip(2)
    slices = replace(Passages.between(*(side.document_starts for side in sides)), parts=parts)
    shape, same = (len(source.stem_names), len(target.stem_names)), _same_stems(source, target)
    letters = [letter_numbers(side.stem_names) for side in sides]
    common = [tally(side.stem_tokens, len(side.stem_names)) >= _LEAST_USES for side in sides]
    found = Alignment(sides, slices, slices, sparse.csr_array(shape, dtype=np.float32))
    for _ in progress.each(range(_ROUNDS)):
        table = _stem_table(found, same, letters, common, progress)
        progress.check()
        found = Alignment(sides, slices, matching_sentences(*sides, table), table)
    return found


def share_read(first: TokenisedCorpus, second: TokenisedCorpus) -> float:
    """How many of the documents that these two share are lined up: all, but in the very largest corpora."""
    shared = set(shared_ids(first, second))
    tokens = sum(
        np.diff(side.document_starts)[[name in shared for name in side.document_ids]].sum()
        for side in (first, second)
    )
    return float(min(1, _MOST_TOKENS / (tokens + 1)))


def _stem_table(
    found: Alignment, same: tuple[Ints, Ints], letters: list[Ints], common: list[Flags], progress: Progress
) -> Sparse:
    """The chance that two stems translate each other, from the passages that are matched so far."""
    counts, earlier = found.stem_counts(found.sentences), found.stem_table
    profiles = counts.profiles()
    first, second = in_parallel(
        lambda side: pruned(scaled(*side)), zip(sketches(profiles), common, strict=True)
    )
    proposals = nearest(first, second, _NEAREST_STEMS).proposals()
    del first, second
    progress.check()
    pairs = Pairs.union([same, earlier.nonzero(), *proposals], earlier.shape)
    whole, _ = likeness(pairs, letters[0], letters[1], usual_costs())
    spelled = np.maximum(2.5 * whole - 1.4, 0) ** 2
    links = link_counts(pairs, counts, pairs.dots(*profiles) ** 2 * (1 + 3 * spelled), spelled)
    # One meeting is believed only of stems that look alike.
    believed = links * (1 + 0.3 * spelled) * links / (links + 1) + spelled * np.minimum(links, 0.5)
    chances = np.maximum(np.minimum(strength(pairs, counts, believed), 1), 0.5 * pairs.pick(earlier))
    return pairs.table(chances, _LEAST_CHANCE)


def _same_stems(source: TokenisedCorpus, target: TokenisedCorpus) -> tuple[Ints, Ints]:
    """Numbers and names, mostly."""
    ids = {name: stem for stem, name in enumerate(target.stem_names)}
    partners = np.array([ids.get(name, -1) for name in source.stem_names], np.int32)
    return np.flatnonzero(partners >= 0), partners[partners >= 0]
