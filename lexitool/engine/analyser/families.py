"""Sorts written forms into families, so that a form draws on the evidence for the rest of its word."""

from dataclasses import replace

import numpy as np

from lexitool.engine.analyser.morphology.analyse import unaided_groups
from lexitool.engine.analyser.tokenised import TokenisedCorpus
from lexitool.engine.numeric.nearest import best_cells
from lexitool.engine.numeric.pairs import Pairs
from lexitool.progress import Progress
from lexitool.records.arrays import Ints, Sparse
from lexitool.records.run import NO_WORD

# In a larger family, a form is tied to this many of the commonest, so that ties grow only as the forms do.
_CLOSEST = 24


def with_families(side: TokenisedCorpus, progress: Progress) -> TokenisedCorpus:
    """Each family is one stem, and one of the vocabulary's groups, led by its commonest form.

    A form too rare to be sorted goes with the commonest form that begins as it does.
    """
    if (every := side.with_rare) is None or not len(every):
        return side
    families = unaided_groups(every, progress)
    leaders = np.unique(families, return_index=True)[1][families].astype(np.int32)
    stem_of = every.stems_of_words()
    # Numbered after the old stems, so that the old one stays where no sorted form has it.
    first, unsorted = len(side.stem_names), np.arange(len(side.stem_names), dtype=np.int32)
    unsorted[stem_of[::-1]] = first + leaders[::-1]
    used, new_ids = np.unique(np.concatenate([unsorted, first + leaders]), return_inverse=True)
    new_ids = new_ids.astype(np.int32)
    stems, rarest = new_ids[first:][every.tokens], every.tokens == NO_WORD
    stems[rarest] = new_ids[side.stem_tokens[rarest]]
    names = np.concatenate([np.arange(first), stem_of])[used]
    return replace(
        side,
        vocabulary=replace(side.vocabulary, groups=leaders[: len(side)]),
        stem_tokens=stems,
        stem_names=[side.stem_names[stem] for stem in names.tolist()],
        with_rare=None,
    )


def family_ties(leaders: Ints) -> Sparse:
    """Word by word: 1 for two forms of one family."""
    words, size = np.arange(len(leaders)), len(leaders)
    closest = best_cells(leaders, words, np.asarray(size - words, np.float32), size, _CLOSEST).ids[leaders]
    own, places = np.nonzero((closest != NO_WORD) & (closest != words[:, None]))
    ties = Pairs.union([(own, closest[own, places]), (closest[own, places], own)], (size, size))
    return ties.table(np.ones(len(ties), np.float32))
