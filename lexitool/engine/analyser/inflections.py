"""Finds a word's inflections from shared beginnings and shared company. Nothing here knows a language."""

import unicodedata
from collections.abc import Sequence

import numpy as np
import regex
from scipy import sparse

from lexitool.engine.numeric.pairs import Pairs, row_sums
from lexitool.records.arrays import Floats, Ints, Sparse

_LONGEST = 28
_ALPHABETICAL_NEIGHBOURS = 24
_ACCENTS = regex.compile("[\u0300-\u036f]")
_SURE_KIN = 0.5


def letter_codes(words: Sequence[str], width: int = _LONGEST) -> Ints:
    """A row of code points for each word, padded with 0."""
    return np.array(words, f"U{width}").view(np.uint32).reshape(len(words), width)


def kinship(keys: Sequence[str], vectors: Floats) -> Sparse:
    """Word by word, from 0 to 1: how surely two are forms of one word.

    Two endings alternate if many stems take both, and the words so paired keep like company.
    """
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", "\n".join(keys))).split("\n")
    order = np.argsort(np.array(bare, f"U{_LONGEST}"), kind="stable")
    codes = letter_codes(bare)[order]
    lengths = (codes > 0).sum(axis=1)
    # A syllabic letter carries as much as two alphabetic ones.
    worth = np.where((codes[:, 0] >= 0x0900) & (codes[:, 0] < 0x1400), 1.5, 1)
    pairs, stem, rule = _alike_beginnings(codes, lengths, worth)
    alike = pairs.dots(vectors[order], vectors[order])
    stem_worth = stem * worth[pairs.sources]
    # Short stems agree by chance, so they vouch for a rule less.
    vouching = np.clip((stem_worth - 2) / 3, 0, 1)
    support = np.bincount(rule, vouching)[rule] - vouching
    rule_alike = (np.bincount(rule, vouching * alike)[rule] - vouching * alike) / (support + 2)
    usual = (
        max(float(np.average(alike, weights=vouching * np.log1p(support) + 1e-9)), 0.05) if len(alike) else 1
    )
    company = np.minimum((1.6 * alike + 1.2 * rule_alike) / usual, 3.5)
    # Words on one topic keep like company too, so two long endings must be seen on other stems.
    unlike = (np.minimum(lengths[pairs.sources], lengths[pairs.targets]) - stem) / np.sqrt(support + 1)
    odds = 0.8 * np.log(support + 0.3) + company + 0.7 * np.minimum(stem_worth, 7) - 0.7 * unlike - 6.7
    chance = 1 / (1 + np.exp(-odds))
    kept = chance > 0.1
    cells = (order[pairs.sources[kept]].astype(np.int32), order[pairs.targets[kept]].astype(np.int32))
    half = sparse.csr_array((chance[kept].astype(np.float32), cells), pairs.shape)
    return half + half.T


def _alike_beginnings(codes: Ints, lengths: Ints, worth: Floats) -> tuple[Pairs, Ints, Ints]:
    """Pairs of these sorted words that share a stem, its length, and a number for their pair of endings."""
    # A hash of each ending of each word.
    endings = np.zeros((len(codes), _LONGEST + 1), np.uint64)
    for place in reversed(range(_LONGEST)):
        endings[:, place] = endings[:, place + 1] * np.uint64(1_000_003) + codes[:, place]

    with_next = np.append(np.minimum((codes[1:] == codes[:-1]).cumprod(axis=1).sum(axis=1), lengths[1:]), 0)
    first, stem, found = np.arange(len(codes)), with_next, []
    for step in range(1, _ALPHABETICAL_NEIGHBOURS + 1):
        kept = (stem * worth[first] >= 3) & (lengths[first] - stem <= np.minimum(stem + 3, 8))
        first, stem = first[kept], stem[kept]
        close = lengths[first + step] - stem <= np.minimum(stem + 4, 9)
        found.append(np.stack([first[close], first[close] + step, stem[close]]))
        stem = np.minimum(stem, with_next[first + step])
    first, second, stem = np.hstack(found)
    alternation = endings[first, stem] * np.uint64(0x9E3779B97F4A7C15) + endings[second, stem]
    _, rule = np.unique(alternation, return_inverse=True)

    by_first = np.argsort(first, kind="stable")
    pairs = Pairs(first[by_first].astype(np.int32), second[by_first].astype(np.int32), (len(codes),) * 2)
    return pairs, stem[by_first], rule[by_first]


def dictionary_forms(keys: Sequence[str], counts: Ints, kin: Sparse) -> Ints:
    """For each word, the id of its group's likeliest dictionary form: short, common, and with many forms."""
    fitness = 0.5 * np.log(counts) + np.log1p(row_sums(kin)) - 0.7 * np.array([len(key) for key in keys])
    sure = (kin > _SURE_KIN).tocsr()
    groups = np.full(len(keys), -1, np.int32)
    # Every member is kin to the head itself, so chains of near misses never grow into one group.
    for word in np.argsort(-fitness, kind="stable").tolist():
        if groups[word] < 0:
            groups[word] = word
            members = sure.indices[sure.indptr[word] : sure.indptr[word + 1]]
            groups[members[groups[members] < 0]] = word
    return groups


def compound_parts(keys: Sequence[str], ids: dict[str, int]) -> Sparse:
    """Word by word: the longest headword that a long word ends with, and the longest that it starts with."""
    wholes, parts = [], []
    for word, key in enumerate(keys):
        if len(key) > 6:
            for pieces in (
                (key[cut:] for cut in range(2, len(key) - 3)),
                (key[:cut] for cut in range(len(key) - 3, 3, -1)),
            ):
                part = next((ids[piece] for piece in pieces if piece in ids), None)
                if part is not None:
                    wholes.append(word)
                    parts.append(part)
    cells = (np.array(wholes, np.int32), np.array(parts, np.int32))
    return sparse.csr_array((np.ones(len(parts), np.float32), cells), (len(keys),) * 2)
