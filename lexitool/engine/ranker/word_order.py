"""Aligns the words of matching sentences in the light of their order, by a hidden Markov model.

It follows Vogel, Ney and Tillmann (1996), with the two directions trained to agree as in Liang, Taskar and
Klein (2006). A rare word leans on its stem. A phrase is linked as far as its words are, and takes no part.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexitool.engine.analyser.running_words import LONGEST_SENTENCE
from lexitool.engine.analyser.tokenised import TokenisedCorpus
from lexitool.engine.numeric.compiled import compiled, in_parallel
from lexitool.engine.numeric.pairs import Pairs
from lexitool.engine.ranker.alignment import Alignment
from lexitool.engine.ranker.ibm_model1 import SHARES, ByRarer, believed
from lexitool.engine.ranker.jumps import FIRST_JUMPS, ROOM, count_jumps, posteriors
from lexitool.engine.ranker.passages import Counts
from lexitool.records.arrays import Floats, Ints

# Rounds stop early once they have visited this many pairs of places, and a larger corpus has enough links.
_ROUNDS, _MOST_CELLS = 3, 25_000_000
# In uses: how much a word leans on its stem, and a stem on chance.
_STEM_USES, _CHANCE_USES = 20, 3
# The odds of a word's translating any given word, against its being there by chance.
_ANY_WORD = 0.02
_MOST_ITEMS = 8 * LONGEST_SENTENCE


@dataclass(frozen=True)
class OrderedLinks:
    # For each pair: its links, and those of its two stems as a share of their uses.
    links: Floats
    stem_strengths: Floats


class _Text(NamedTuple):
    """One side, as the compiled loops need it. Headwords and stems are numbered on from these offsets."""

    tokens: Ints
    stems: Ints
    phrase_places: Ints
    phrase_ids: Ints
    spans: Ints
    first_word: int
    first_stem: int


def ordered_links(
    pairs: Pairs,
    alignment: Alignment,
    counts: Counts,
    links: Floats,
    prior: Floats | float,
    stem_of: tuple[Ints, Ints],
) -> OrderedLinks:
    """`counts` are those of the alignment's sentences, and `links` what IBM model 1 found in them."""
    sentences, sides, table = alignment.sentences, alignment.sides, alignment.stem_table
    stem_uses = alignment.stem_counts(sentences).totals
    # The source's headwords, the target's, the source's stems and the target's are numbered in one row.
    ends = np.cumsum([0, *pairs.shape, *table.shape], dtype=np.int32)
    uses = np.concatenate([*counts.totals, *stem_uses], dtype=np.float32)
    sizes = np.concatenate([*(side.phrases.sizes for side in sides), np.ones(sum(table.shape), np.int32)])
    stems = stem_of[0][pairs.sources], stem_of[1][pairs.targets]
    single = (sizes[pairs.sources] == 1) & (sizes[pairs.targets + ends[1]] == 1)
    linked = single & (links > 0.3)
    stem_pairs = Pairs.union([table.nonzero(), (stems[0][linked], stems[1][linked])], table.shape)
    place = stem_pairs.find(*stems)
    known = single & (place >= 0)

    def by_stem(values: Floats) -> Floats:
        return np.bincount(place[known], values[known], len(stem_pairs)).astype(np.float32)

    firsts = np.concatenate([pairs.sources, stem_pairs.sources + ends[2]])
    seconds = np.concatenate([pairs.targets + ends[1], stem_pairs.targets + ends[3]])
    scale = np.sqrt((uses[firsts[len(pairs) :]] + 1) * (uses[seconds[len(pairs) :]] + 1))
    found = np.concatenate(
        [links, np.maximum(by_stem(links), stem_pairs.pick(table) * scale)], dtype=np.float32
    )
    prior = np.broadcast_to(np.float32(prior), len(pairs))
    priors = np.concatenate([prior, np.minimum(by_stem(prior), 2)], dtype=np.float32)
    listed = ByRarer.of(firsts, seconds, uses, found > 0)
    found, priors = found[listed.order], priors[listed.order]

    totals = np.repeat([side.sum() + 1e-9 for side in stem_uses * 2], np.diff(ends))
    rates = ((uses + 0.5) / totals).astype(np.float32)
    smoothing = np.repeat(np.array([_STEM_USES] * 2 + [_CHANCE_USES] * 2, np.float32), np.diff(ends))
    ways = listed.ends
    against_chance = 1 / ((uses + smoothing)[ways] * rates[ways[:, ::-1]])
    del ways, firsts, seconds, stems
    texts = [
        _text(side, spans, int(ends[number]), int(ends[number + 2]))
        for number, (side, spans) in enumerate(
            zip(sides, (sentences.in_source, sentences.in_target), strict=True)
        )
    ]
    words = listed.starts, listed.partners, sizes, smoothing / (uses + smoothing)
    jumps = np.tile(np.array(FIRST_JUMPS, np.float32), (2, 1))

    def share(first: int) -> tuple[Floats, Floats]:
        links, jumped = np.zeros_like(found), np.zeros_like(jumps)
        _expect(first, *texts, sentences.weights, *words, odds, jumps, links, jumped, learning)
        return links, jumped

    cells = np.diff(sentences.in_source).ravel() @ np.diff(sentences.in_target).ravel()
    for to_come in reversed(range(np.clip(_MOST_CELLS // (cells + 1), 1, _ROUNDS))):
        learning = to_come > 0
        odds = believed(found + priors)[:, None] * against_chance
        jumps /= jumps.sum(axis=1, keepdims=True)
        found, jumps = (
            np.sum(parts, axis=0) for parts in zip(*in_parallel(share, range(SHARES)), strict=True)
        )
        jumps += 1
    found = listed.restored(found)
    return OrderedLinks(
        found[: len(pairs)], np.append(found[len(pairs) :] / scale, 0)[place].astype(np.float32)
    )


def _text(side: TokenisedCorpus, spans: Ints, first_word: int, first_stem: int) -> _Text:
    phrases = side.phrases
    return _Text(
        side.tokens,
        side.stem_tokens,
        phrases.places,
        phrases.ids,
        np.ascontiguousarray(spans),
        first_word,
        first_stem,
    )


@compiled
def _expect(
    first: int, source: _Text, target: _Text, weights: Floats,
    starts: Ints, partners: Ints, sizes: Ints, leaning: Floats, odds: Floats, jumps: Floats,
    found: Floats, jumped: Floats, learning: bool,
) -> None:  # fmt: skip
    """`odds` say how much above chance each pair's partner is beside its owner, and the reverse."""
    # The words, stems and phrases of both sentences: id, place, and the earlier item with the same id.
    items, heads = np.zeros((2 * _MOST_ITEMS, 3), np.int32), np.full(len(sizes), -1, np.int32)
    trust = np.zeros(2 * _MOST_ITEMS, np.float32)
    # For each two items that are a listed pair: the source's, the target's, and the pair.
    met = np.zeros((_MOST_ITEMS * LONGEST_SENTENCE, 3), np.int32)
    # A row for each source word with its link to each target word, and the other way round.
    linked = np.zeros((2, LONGEST_SENTENCE, LONGEST_SENTENCE + 8), np.float32)
    floors, room = np.zeros((2, LONGEST_SENTENCE), np.float32), np.zeros(ROOM, np.float32)
    for passage in range(first, len(weights), SHARES):
        middle, height = _list_items(source, passage, 0, leaning, items, heads, trust, floors[0])
        size, width = _list_items(target, passage, middle, leaning, items, heads, trust, floors[1])
        for row in range(height):
            linked[0, row, :width] = floors[1, :width]
        for row in range(width):
            linked[1, row, :height] = floors[0, :height]
        count = 0
        for item in range(size):
            word = items[item, 0]
            for pair in range(np.uint32(starts[word]), np.uint32(starts[word + 1])):
                other = heads[partners[pair]]
                while other >= 0 and count < len(met):
                    met[count, 0], met[count, 1], met[count, 2] = min(item, other), max(item, other), pair
                    if sizes[word] == 1 and sizes[partners[pair]] == 1:
                        side, here, there = int(item >= middle), items[item, 1], items[other, 1]
                        linked[1 - side, there, here] += trust[item] * odds[pair, 0]
                        linked[side, here, there] += trust[other] * odds[pair, 1]
                    count, other = count + 1, items[other, 2]
        posteriors(linked[0], height, width, jumps[0], room)
        posteriors(linked[1], width, height, jumps[1], room)
        if learning:
            count_jumps(linked[0], linked[1], height, width, weights[passage], jumped[0])
            count_jumps(linked[1], linked[0], width, height, weights[passage], jumped[1])
        for link in range(count):
            one, other = met[link, 0], met[link, 1]
            rows, columns, there, back = sizes[items[one, 0]], sizes[items[other, 0]], 0.0, 0.0
            for row in range(items[one, 1], items[one, 1] + rows):
                for column in range(items[other, 1], items[other, 1] + columns):
                    there, back = there + linked[0, row, column], back + linked[1, column, row]
            found[met[link, 2]] += weights[passage] * np.sqrt(there * back / (rows * columns))
        for item in range(size):
            heads[items[item, 0]] = -1


@compiled
def _list_items(
    text: _Text,
    passage: int,
    size: int,
    leaning: Floats,
    items: Ints,
    heads: Ints,
    trust: Floats,
    floors: Floats,
) -> tuple[int, int]:
    """Adds a sentence's items to the `size` that are listed. Gives the new number, and its length."""
    start, end, begun = text.spans[passage, 0], text.spans[passage, 1], size
    for place in range(start, end):
        word, stem, on_stem = text.tokens[place], text.stems[place] + text.first_stem, np.float32(1)
        if word >= 0:
            items[size, 0], items[size, 1], trust[size] = word + text.first_word, place - start, 1
            size, on_stem = size + 1, leaning[word + text.first_word]
        items[size, 0], items[size, 1], trust[size] = stem, place - start, on_stem
        floors[place - start], size = _ANY_WORD + on_stem * leaning[stem], size + 1
    use = np.searchsorted(text.phrase_places, start)
    while use < len(text.phrase_places) and text.phrase_places[use] < end:
        items[size, 0], items[size, 1] = (
            text.phrase_ids[use] + text.first_word,
            text.phrase_places[use] - start,
        )
        size, use = size + 1, use + 1
    for item in range(begun, size):
        items[item, 2], heads[items[item, 0]] = heads[items[item, 0]], item
    return size, end - start
