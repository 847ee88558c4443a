"""What is known of each pair of forms, in terms that mean the same in every language."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from lexitool.engine.analyser.morphology.affixes import Affixes
from lexitool.engine.analyser.morphology.candidates import Overlaps, candidate_pairs, overlaps
from lexitool.engine.analyser.morphology.letters import joined, numbered, spell_out
from lexitool.engine.analyser.morphology.scorer import Chosen, Signal
from lexitool.engine.analyser.tokenised import TokenisedCorpus
from lexitool.engine.contexts import associations, uses_of
from lexitool.engine.numeric.compiled import in_parallel, two_at_a_time
from lexitool.engine.numeric.pairs import row_sums, scaled, unit_rows, with_data
from lexitool.progress import Progress
from lexitool.records.arrays import Flags, Floats, Ints, Sparse

_NEIGHBOUR_WORDS = 150
# A word's company is read from no more than so many running words.
_MOST_TOKENS = 1_500_000
# Past this many forms, each is compared with fewer others, so that time and memory level off.
_FULLY_COMPARED = 70_000
# Forms whose group is settled are compared only to learn the language's changes, for which so many will do.
_SETTLED_COMPARED = 20_000
# A change is half believed when other stems show it once for every so many forms of the language.
_FORMS_A_WITNESS = 12_000


class Comparison:
    """The pairs of one language's forms that are worth comparing, and the evidence on each."""

    def __init__(self, side: TokenisedCorpus, meanings: Sparse, settled: Flags, progress: Progress) -> None:
        words, letters = side.vocabulary, spell_out(side.vocabulary.keys)
        self.letters, self.scale = letters, np.float32(np.log(len(words) + 1))
        self.log_counts = np.log(words.counts, dtype=np.float32)
        self.capitals = np.array([form[:1].isupper() for form in words.forms], np.float32)
        self.linked = row_sums(meanings)
        self.consonants = np.diff(
            np.append(np.int32(0), ~letters.vowels[letters.plain]).cumsum(dtype=np.int32)[letters.starts]
        )
        self.ends, self.fronts = in_parallel(Affixes, (letters, letters.mirrored()))
        progress.update(0.3)
        # Where words are short for their number, any two are spelled much alike.
        self.usual_surplus = min(self.ends.usual_surplus, 10)
        compared = ~settled | (np.arange(len(words)) < _SETTLED_COMPARED)
        allowance = _FULLY_COMPARED * (1 - settled[:_SETTLED_COMPARED].mean() / 2)
        effort = compared * min(1, allowance / compared.sum())
        self.pairs = candidate_pairs(letters, self.ends, self.fronts, meanings, effort)
        self.overlaps = overlaps(letters, self.ends, self.pairs)
        progress.update(0.5)
        tables = unit_rows(meanings), *two_at_a_time(lambda rows: rows(side), (_documents, _neighbours))
        self.meaning, self.topic, self.company = (self.pairs.dots(table, table) for table in tables)
        del tables
        self.topic **= 0.5
        # For each form, the most that it shares with any other.
        self.best_stems, self.best_meanings = (
            np.maximum(*self.pairs.best(values)) for values in (self.overlaps.stem_told, self.meaning)
        )
        progress.update(0.7)
        self.kinds = self._kinds()
        progress.update(0.85)
        weighed = self._weighed(slice(None))
        self.sums = {
            kind: {name: np.bincount(ids, weighed[name]).astype(np.float32) for name in weighed}
            for kind, ids in self.kinds.items()
        }
        self.usual_meaning = weighed["meaning"].sum() / (weighed["translated"].sum() + 1)

    def signals(self, chosen: Chosen) -> Iterator[Signal]:
        yield from self._of_spelling(chosen)
        own = self._weighed(chosen)
        yield "meaning/pair", self.meaning[chosen]
        yield "meaning/usual", np.full(len(own["support"]), self.usual_meaning)
        yield "forms/usual surplus", np.full(len(own["support"]), self.usual_surplus)
        yield "topic/pair", self.topic[chosen]
        yield "company/pair", self.company[chosen]
        # What the other pairs of each kind show. An inflection keeps the meaning on every stem.
        for kind, ids in self.kinds.items():
            at = ids[chosen].astype(np.intp)
            others = {name: np.maximum(sums[at] - own[name], 0) for name, sums in self.sums[kind].items()}
            yield f"{kind}/support", np.log1p(others["support"])
            yield f"{kind}/meaning", others["meaning"] / (others["translated"] + 0.5)
            yield f"{kind}/meaning support", np.log1p(others["meaning"])
            yield f"{kind}/topic", others["topic"] / (others["seen"] + 0.5)
            yield f"{kind}/company", others["company"] / (others["seen"] + 0.5)
            yield f"{kind}/other case", others["other case"] / (others["support"] + 1)

    def regularity(self, chosen: Chosen) -> Floats:
        """From 0 to 1: how well other stems bear out the change at the end of each pair.

        Prefixes are not judged, since they combine in more ways than a small corpus can show.
        """
        support = self.sums["endings"]["support"][self.kinds["endings"][chosen]]
        others = np.maximum(support - self._weighed(chosen)["support"], 0)
        forms = min(len(self.log_counts), _FULLY_COMPARED)
        return np.asarray(others / (others + forms / _FORMS_A_WITNESS), np.float32)

    def tally(self, labelled: Flags, same: Flags) -> tuple[Ints, Ints]:
        """For each pair: how many labelled pairs that change just so are one word, and out of how many."""
        changes = self.kinds["change"]
        alike, seen = (
            np.bincount(changes[each], minlength=len(changes)) for each in (labelled & same, labelled)
        )
        return alike[changes], seen[changes]

    def _of_spelling(self, chosen: Chosen) -> Iterator[Signal]:
        found = self.overlaps.only(chosen)
        forms, (end_cuts, front_cuts) = found.forms, self._cuts(found)
        yield "stem/surplus", np.minimum(found.stem_told - self.scale, 15)
        yield "stem/letters", np.log1p(found.stem, dtype=np.float32)
        yield "stem/accents differ", found.accents_differ > 0
        yield "stem/shared besides", (found.shared_told - found.stem_told).clip(0, 12)
        yield "stem/consonants", np.minimum(found.consonants_shared, 6)
        stems = self.ends.stems[end_cuts]
        yield "stem/is a word", self.ends.is_word[stems[0]] | self.ends.is_word[stems[1]]
        yield "stem/forms", _log(self.ends.stem_sizes[stems].min(axis=0))
        yield "stem/forms by end", _log(self.fronts.stem_sizes[self.fronts.stems[front_cuts]].min(axis=0))
        # What two forms share may be no stem, but an ending or a prefix that goes on many.
        for name, affixes, cuts in (
            ("an ending", self.ends, end_cuts),
            ("a prefix", self.fronts, front_cuts),
        ):
            uses = affixes.uses[affixes.endings[cuts[0] - found.stem]]
            yield f"stem/as {name}", _log(uses + 1)
        capitals = self.capitals[forms]
        yield "forms/capitals differ", capitals[0] != capitals[1]
        yield "forms/capitals", capitals[0] * capitals[1]
        for row, which in enumerate(("shorter", "longer")):
            yield f"{which}/count", np.minimum(self.log_counts[forms[row]], 6)
            yield f"{which}/prefix", _log(found.before[row] + 1)
            yield f"{which}/ending", _log(found.after[row] + 1)
            yield (
                f"{which}/other consonants",
                (self.consonants[forms[row]] - found.consonants_shared).clip(0, 5),
            )
            yield f"{which}/has longer stem", np.minimum(self.best_stems[forms[row]] - found.stem_told, 12)
            yield f"{which}/has closer meaning", self.best_meanings[forms[row]] - self.meaning[chosen]
            yield f"{which}/links", np.minimum(np.log(self.linked[forms[row]] + 0.1), 3)
        for name, affixes, cuts in (("ending", self.ends, end_cuts), ("prefix", self.fronts, front_cuts)):
            ids = affixes.endings[cuts]
            changed, uses = ids[0] != ids[1], affixes.uses[ids].astype(np.float32) + 1
            meetings, likeness = affixes.together(ids[0], ids[1])
            meetings = np.maximum(meetings - 1, 0) * changed
            yield f"{name}/changed", changed
            # In a compound, what is added is a word too.
            added = (found.after if affixes is self.ends else found.before) * affixes.stands_alone[ids]
            yield f"{name}/is a word", np.minimum(np.maximum(added[0], added[1]), 7) * changed
            yield f"{name}/meetings", np.log1p(meetings)
            yield f"{name}/likeness", changed * likeness
            yield f"{name}/share of rarer", np.sqrt(meetings / (uses.min(axis=0) + 2))
            yield f"{name}/share of commoner", np.sqrt(meetings / (uses.max(axis=0) + 2))
            for row, which in enumerate(("shorter", "longer")):
                yield f"{name}/uses of {which}", changed * (np.log(uses[row]) - self.scale / 2)
                yield f"{name}/parts from {which}", changed * uses[row] / (affixes.ending_sizes[ids[row]] + 2)
                yield f"{name}/on words, {which}", changed * affixes.uses_on_words[ids[row]] / (uses[row] + 2)

    def _cuts(self, found: Overlaps) -> tuple[Ints, Ints]:
        """Where each form's ending begins, and where its prefix does when it is read backwards."""
        firsts: Ints = self.ends.firsts[found.forms] + found.stem
        return np.add(firsts, found.before), np.add(firsts, found.after)

    def _kinds(self) -> dict[str, Ints]:
        """Ways to sort the pairs by how their forms differ, from the exact change to rough ones."""
        found = self.overlaps
        end_cuts, front_cuts = self._cuts(found)
        endings, prefixes = self.ends.endings[end_cuts], self.fronts.endings[front_cuts]
        affixes, prefixed = joined(prefixes, endings), found.before[0] + found.before[1] > 0
        # The first two letters of an ending often say what kind it is, however rare the whole may be.
        at, padded = end_cuts - found.forms, np.append(self.letters.plain + 1, [0, 0]).astype(np.int32)
        opening = joined(padded[at] * (found.after > 0), padded[at + 1] * (found.after > 1))
        return {
            "change": numbered(joined(affixes[0], affixes[1] * 3 + (found.accents_differ > 0))),
            "endings": numbered(joined(joined(*endings), prefixed)),
            "prefixes": numbered(joined(*prefixes)),
            "openings": numbered(joined(joined(opening.min(axis=0), opening.max(axis=0) * 3), prefixed)),
            "shorter affix": numbered(affixes[0]),
            "longer affix": numbered(affixes[1]),
        }

    def _weighed(self, chosen: Chosen) -> dict[str, Floats]:
        """What each pair adds to the evidence on its kinds. Short stems agree by chance, so they add less."""
        first, second = self.pairs.sources[chosen], self.pairs.targets[chosen]
        support = ((self.overlaps.stem_told[chosen] - self.scale + 4) / 7).clip(0.03, 1)
        translated = support * np.minimum(np.minimum(self.linked[first], self.linked[second]) / 3, 1)
        seen = support * np.minimum(self.log_counts[second] / 3 + 0.1, 1)
        return {
            "support": support,
            "translated": translated,
            "seen": seen,
            "meaning": translated * self.meaning[chosen],
            "topic": seen * self.topic[chosen],
            "company": seen * self.company[chosen],
            "other case": support * (self.capitals[first] != self.capitals[second]),
        }


def _log(numbers: Ints) -> Floats:
    return np.log(numbers.astype(np.float32))


def _documents(side: TokenisedCorpus) -> Sparse:
    counts = side.document_counts
    lengths = np.diff(side.document_starts)
    return unit_rows(scaled(with_data(counts, np.log1p(counts.data)), columns=(lengths + 1.0) ** -0.25))


def _neighbours(side: TokenisedCorpus) -> Sparse:
    """The common words just before and just after each form, which hint at its part of speech."""
    tokens = side.tokens[:_MOST_TOKENS]
    uses, common = uses_of(tokens, len(side)), np.where(tokens < _NEIGHBOUR_WORDS, tokens, -1)
    sides = [associations(uses, common, _NEIGHBOUR_WORDS, {step: 1}) for step in (-1, 1)]
    return unit_rows(sparse.hstack(sides, format="csr"))
