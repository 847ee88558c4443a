"""IBM model 1 on a shortlist, in both directions at once. It explains away words that only share a topic."""

from dataclasses import dataclass
from functools import reduce
from operator import iadd

import numpy as np

from lexitool.engine.analyser.running_words import offsets
from lexitool.engine.numeric.compiled import compiled, in_parallel
from lexitool.engine.numeric.membership import pair_keys
from lexitool.engine.numeric.pairs import Pairs, arrays_of
from lexitool.engine.ranker.passages import Counts
from lexitool.records.arrays import Flags, Floats, Ints

# Fixed, so that sums come out the same on any number of cores.
SHARES = 4
# A large corpus, with more counts than this in its passages, needs one round less.
_ROUNDS, _MANY_COUNTS = 3, 3_000_000
# The weight of a word's being there by chance, and of translating nothing.
_CHANCE = 0.7
_UNSEEN_USES = 2.5
_DISCOUNT = 1.5


@dataclass(frozen=True)
class ByRarer:
    """Pairs listed under their rarer word, so that looking for those in a passage is quick.

    The words of both languages are numbered in one row, the source's first.
    """

    # The place of each among the pairs given, and how many those were.
    order: Ints
    given: int
    owners: Ints
    partners: Ints
    # Each word's offset into those, with one more at the end.
    starts: Ints

    @classmethod
    def of(cls, firsts: Ints, seconds: Ints, uses: Floats, meeting: Flags) -> "ByRarer":
        """Only pairs that are `meeting` in some passage are listed. Most of a shortlist never do."""
        places = np.flatnonzero(meeting)
        first, second = firsts[places], seconds[places]
        keys = np.sort(pair_keys(np.where(uses[first] <= uses[second], first, second), places))
        order, owners = keys.astype(np.int32), (keys >> 32).astype(np.int32)
        partners = (firsts[order] + seconds[order] - owners).astype(np.uint32)
        return cls(order, len(meeting), owners, partners, offsets(np.bincount(owners, minlength=len(uses))))

    @property
    def ends(self) -> Ints:
        """A row of owner and partner for each."""
        return np.column_stack([self.owners, self.partners.view(np.int32)])

    def restored(self, values: Floats) -> Floats:
        """In the order of the pairs given."""
        restored = np.zeros(self.given, values.dtype)
        restored[self.order] = values
        return restored


def link_counts(
    pairs: Pairs, counts: Counts, start: Floats, prior: Floats | float = 0, single: Flags | None = None
) -> Floats:
    """How often each pair's words are expected to translate each other in the passages.

    `start` is a first guess at each pair's strength, up to 1, and is 0 for words that never meet.
    `prior` counts as so many links seen already.
    `single` says which headwords of the two languages are not phrases. A phrase takes no link from a word.
    """
    totals = np.concatenate(counts.totals)
    listed = ByRarer.of(pairs.sources, pairs.targets + np.int32(pairs.shape[0]), totals, start > 0)
    single = np.ones(len(totals), bool) if single is None else single
    chance = np.concatenate(
        [_CHANCE * side / (side.sum() + 1e-9) for side in counts.totals], dtype=np.float32
    )
    texts = *arrays_of(counts.source), *arrays_of(counts.target), counts.weights, pairs.shape[0]
    prior = np.broadcast_to(np.float32(prior), len(pairs))[listed.order]
    # For each pair: the chance that its owner is rendered by its partner, and the reverse.
    chances = np.repeat((start[listed.order, None] + 1e-4).astype(np.float32), 2, axis=1)
    uses = (totals + _UNSEEN_USES).astype(np.float32)[listed.ends]

    def share(first: int) -> Floats:
        found = np.zeros(len(chances), np.float32)
        _expect(first, listed.starts, listed.partners, *texts, chances, chance, single, found)
        return found

    for _ in range(_ROUNDS - (counts.source.nnz + counts.target.nnz > _MANY_COUNTS)):
        links = reduce(iadd, in_parallel(share, range(SHARES)))
        chances = believed(links + prior)[:, None] / uses
    return listed.restored(links)


def believed(links: Floats) -> Floats:
    """Discounting keeps a word seen once from claiming everything around it."""
    return links**2 / (links + _DISCOUNT)


def strength(pairs: Pairs, counts: Counts, links: Floats) -> Floats:
    """Links as a share, 0 to 1, of both words' uses."""
    of_sources, of_targets = (1 / np.sqrt(totals + 1) for totals in counts.totals)
    return links * of_sources[pairs.sources] * of_targets[pairs.targets]


@compiled
def _expect(
    first: int, starts: Ints, partners: Ints,
    s_starts: Ints, s_words: Ints, s_counts: Floats, t_starts: Ints, t_words: Ints, t_counts: Floats,
    weights: Floats, source_count: int, chances: Floats, chance: Floats, single: Flags, found: Floats,
) -> None:  # fmt: skip
    here, mass = np.zeros(len(chance), np.float32), np.zeros(len(chance), np.float32)
    words, present = np.zeros(len(chance), np.uint32), np.zeros(len(chance), np.uint8)
    # For each listed pair that a passage has: the pair, its two words, and what it adds to the mass of each.
    met, ends = np.empty(len(partners) + 1, np.uint32), np.empty((len(partners) + 1, 2), np.uint32)
    adds = np.empty((len(partners) + 1, 2), np.float32)
    for passage in range(first, len(weights), SHARES):
        size, s_length, t_length = 0, np.float32(1e-6), np.float32(1e-6)
        for cell in range(s_starts[passage], s_starts[passage + 1]):
            word = np.uint32(s_words[cell])
            words[size], here[word], size = word, s_counts[cell], size + 1
            s_length += s_counts[cell] * single[word]
        for cell in range(t_starts[passage], t_starts[passage + 1]):
            word = np.uint32(t_words[cell] + source_count)
            words[size], here[word], size = word, t_counts[cell], size + 1
            t_length += t_counts[cell] * single[word]
        for word in words[:size]:
            mass[word] = chance[word] * (t_length if word < source_count else s_length) + np.float32(1e-12)
            present[word] = 1
        # Flat loops without branches, since most of the time goes in waiting for memory.
        count = np.uint64(0)
        for word in words[:size]:
            for pair in range(np.uint64(starts[word]), np.uint64(starts[word + 1])):
                met[count], ends[count, 0] = pair, word
                count += np.uint64(present[partners[pair]])
        for link in range(count):
            pair, word = met[link], ends[link, 0]
            ends[link, 1] = other = partners[pair]
            adds[link, 0], adds[link, 1] = chances[pair, 0] * here[word], chances[pair, 1] * here[other]
        for link in range(count):
            word, other = ends[link, 0], ends[link, 1]
            mass[other] += adds[link, 0] * np.float32(single[word] >= single[other])
            mass[word] += adds[link, 1] * np.float32(single[other] >= single[word])
        for link in range(count):
            word, other, there, back = ends[link, 0], ends[link, 1], adds[link, 0], adds[link, 1]
            masses = max(mass[other], there) * max(mass[word], back)
            # A link counts as far as the two directions agree on it.
            found[met[link]] += weights[passage] * np.sqrt(here[word] * here[other] * there * back / masses)
        for word in words[:size]:
            present[word] = 0
