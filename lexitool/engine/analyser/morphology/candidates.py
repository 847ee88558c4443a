"""Pairs of forms that may be one word, and the stem that each pair shares."""

from dataclasses import dataclass

import numpy as np

from lexitool.engine.analyser.morphology.affixes import Affixes
from lexitool.engine.analyser.morphology.letters import Letters, numbered
from lexitool.engine.numeric.compiled import blocks, compiled, in_parallel
from lexitool.engine.numeric.nearest import best_cells
from lexitool.engine.numeric.pairs import Pairs
from lexitool.records.arrays import Floats, Ints, Sparse

# How many of the commoner forms each form is compared with: with its beginning, its end, and its translation.
_BY_BEGINNING, _BY_END, _BY_MEANING = 14, 4, 5
# Of those, how many may come from any one stem.
_A_STEM = 6
# The most forms that are searched for those of a translation that look alike.
_A_MEANING = 40
# Letters past these are not compared, so that one endless word costs nothing.
_LONGEST = 48


@dataclass(frozen=True)
class Overlaps:
    """For each pair, the longest run of letters in both forms. Of two rows, the first is the shorter form."""

    forms: Ints
    before: Ints
    after: Ints
    stem: Ints
    # In nats: the stem, all letters that the two have in the same order, and the consonants among those.
    stem_told: Floats
    shared_told: Floats
    consonants_shared: Floats
    accents_differ: Floats

    def only(self, chosen: slice | Ints) -> "Overlaps":
        return Overlaps(*(values[..., chosen] for values in vars(self).values()))


def candidate_pairs(
    letters: Letters, ends: Affixes, fronts: Affixes, meanings: Sparse, effort: Floats
) -> Pairs:
    """Each pair has its commoner form first. `effort` is each form's share of the usual comparisons."""
    proposals = [
        _sharing_stems(ends, np.ceil(effort * _BY_BEGINNING), -7.5),
        _sharing_stems(fronts, np.round(effort * _BY_END), -3.5),
        _sharing_meanings(letters, meanings),
    ]
    ordered = [
        (np.minimum(*cells)[cells[0] != cells[1]], np.maximum(*cells)[cells[0] != cells[1]])
        for cells in proposals
    ]
    return Pairs.union(ordered, (len(effort), len(effort)))


def _sharing_stems(affixes: Affixes, wanted: Floats, least_surplus: float) -> tuple[Ints, Ints]:
    """Each form with the commonest forms of its longest stems, and with any stem that is a form itself."""
    long_enough = affixes.surplus > least_surplus
    own, words = affixes.stems[affixes.branches[long_enough]], affixes.branch_words[long_enough]
    whole = np.full(len(affixes.stem_sizes), -1, np.int32)
    whole[affixes.stems[affixes.firsts[1:] - 1][::-1]] = np.arange(len(wanted))[::-1]
    stems, found = numbered(own), np.empty((2, int(wanted.sum()) * 2 + 1), np.int32)
    commonest = np.full((stems.max(initial=0) + 1, _A_STEM), -1, np.int32)
    count = _propose(words, stems, whole[own], wanted.astype(np.int32), commonest, found)
    return found[0, :count], found[1, :count]


@compiled
def _propose(words: Ints, stems: Ints, whole: Ints, wanted: Ints, commonest: Ints, found: Ints) -> int:
    filled, seen = np.zeros(len(commonest), np.int32), np.full(len(wanted), -1, np.int32)
    for cut in range(len(words)):
        if filled[stems[cut]] < commonest.shape[1]:
            commonest[stems[cut], filled[stems[cut]]] = words[cut]
            filled[stems[cut]] += 1
    count, taken = 0, np.zeros(len(wanted), np.int32)
    for cut in range(len(words) - 1, -1, -1):
        word = words[cut]
        seen[word] = word
        for place in range(-1, filled[stems[cut]]):
            other = whole[cut] if place < 0 else commonest[stems[cut], place]
            # The commonest form of a stem, and the bare stem, are worth a look even past the allowance.
            if other >= 0 and seen[other] != word and taken[word] < wanted[word] * (1.5 if place < 1 else 1):
                found[0, count], found[1, count], seen[other] = word, other, word
                taken[word] += 1
                count += 1
    return count


def _sharing_meanings(letters: Letters, meanings: Sparse) -> tuple[Ints, Ints]:
    """Each form with those that are spelled most like it, among the main forms of its main translations."""
    cells, links = Pairs.of(meanings)
    main = links > 0.5 * cells.best(links)[0][cells.sources]
    cells, links = cells.only(main), links[main]
    own = best_cells(cells.sources, cells.targets, links, cells.shape[0], 2).ids
    theirs = best_cells(cells.targets, cells.sources, links, cells.shape[1], _A_MEANING).ids
    found = np.full((len(own), _BY_MEANING), -1, np.int32)
    _most_alike(letters.plain, letters.starts, letters.information, own, theirs, found)
    forms, places = np.nonzero(found >= 0)
    return forms.astype(np.int32), found[forms, places]


@compiled
def _most_alike(plain: Ints, starts: Ints, information: Floats, own: Ints, theirs: Ints, found: Ints) -> None:
    has, best = np.full(4096, -1, np.int32), np.zeros(found.shape[1], np.float32)
    for word in range(len(own)):
        best[:] = 0.12
        # Two letters that stand side by side, or with one between them, as those of a root do.
        for gap in (1, 2):
            for place in range(starts[word], starts[word + 1] - gap):
                has[(plain[place] * 67 + plain[place + gap]) & 4095] = word
        for meaning in own[word]:
            for other in theirs[meaning] if meaning >= 0 else theirs[0, :0]:
                if other < 0 or other == word or other in found[word]:
                    continue
                shared = np.float32(0)
                for gap in (1, 2):
                    for place in range(starts[other], starts[other + 1] - gap):
                        if has[(plain[place] * 67 + plain[place + gap]) & 4095] == word:
                            shared += information[plain[place]] + information[plain[place + gap]]
                shared /= 6 * (starts[word + 1] - starts[word] + starts[other + 1] - starts[other]) + 1
                worst = best.argmin()
                if shared > best[worst]:
                    best[worst], found[word, worst] = shared, other


def overlaps(letters: Letters, ends: Affixes, pairs: Pairs) -> Overlaps:
    lengths = letters.lengths
    forms = np.stack([pairs.sources, pairs.targets])
    whole_numbers, measures = np.zeros((3, len(pairs)), np.int32), np.zeros((4, len(pairs)), np.float32)
    tables = letters.plain, letters.exact, letters.starts, letters.information, letters.vowels
    in_parallel(
        lambda part: _overlap(part.start, part.stop, *tables, forms, whole_numbers, measures),
        blocks(len(pairs), 50_000),
    )
    before, stem = whole_numbers[:2], whole_numbers[2]
    # The same two affixes must come in the same order on every stem.
    endings = ends.endings[ends.firsts[forms] + before + stem]
    longer = lengths[forms[0]] - lengths[forms[1]]
    swapped = (longer > 0) | ((longer == 0) & (endings[0] > endings[1]))
    forms, before = np.where(swapped, forms[::-1], forms), np.where(swapped, before[::-1], before)
    return Overlaps(forms, before, lengths[forms] - before - stem, stem, *measures)


@compiled
def _overlap(
    first: int, last: int, plain: Ints, exact: Ints, starts: Ints, information: Floats, vowels: Ints,
    forms: Ints, places: Ints, measures: Floats,
) -> None:  # fmt: skip
    runs, best = np.zeros(_LONGEST + 1, np.int32), np.zeros(_LONGEST + 1, np.float32)
    for pair in range(first, last):
        a, b = starts[forms[0, pair]], starts[forms[1, pair]]
        a_length = min(starts[forms[0, pair] + 1] - a, _LONGEST)
        b_length = min(starts[forms[1, pair] + 1] - b, _LONGEST)
        same = 0
        while same < min(a_length, b_length) and plain[a + same] == plain[b + same]:
            same += 1
        stem, a_at, b_at = same, 0, 0
        runs[: b_length + 1], best[: b_length + 1] = 0, 0
        for i in range(same, a_length):
            run_before, best_before = 0, np.float32(0)
            # Whole thousands count the consonants, and the rest is what the letters tell.
            worth = information[plain[a + i]] + (0 if vowels[plain[a + i]] else 1000)
            for j in range(same, b_length):
                run, total = 0, max(best[j], best[j + 1])
                if plain[a + i] == plain[b + j]:
                    run, total = run_before + 1, max(total, best_before + worth)
                    if run > stem + (same > 1):
                        stem, a_at, b_at = run, i + 1 - run, j + 1 - run
                run_before, best_before, runs[j + 1], best[j + 1] = runs[j + 1], best[j + 1], run, total
        places[0, pair], places[1, pair], places[2, pair] = a_at, b_at, stem
        measures[1, pair], measures[2, pair] = best[b_length] % 1000, best[b_length] // 1000
        for i in range(same):
            measures[1, pair] += information[plain[a + i]]
            measures[2, pair] += not vowels[plain[a + i]]
        for i in range(stem):
            measures[0, pair] += information[plain[a + a_at + i]]
            measures[3, pair] += exact[a + a_at + i] != exact[b + b_at + i]
