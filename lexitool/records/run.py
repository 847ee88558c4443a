"""What one induction produced: ranked candidates for every word, in both directions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from lexitool.records.arrays import Flags, Floats, Ints
from lexitool.records.settings import Settings
from lexitool.text.writing_system import WritingSystem
from lexitool.yielding import yielding

# A source word and a target word, as written.
WordPair = tuple[str, str]
NO_WORD = -1
_FUNCTION_WORDS = 100


@dataclass(frozen=True)
class Filing:
    """Every written form in a language's documents, however rare, and the headword that it is filed under.

    Single words come first, commonest first. The variants of the phrases that are headwords follow.
    """

    keys: list[str]
    forms: list[str]
    counts: Ints
    # NO_WORD where the dictionary form is too rare to be a headword.
    headwords: Ints
    # The analysis before any teaching: each single word's group, and each group's name and basis.
    untaught_groups: Ints
    untaught_forms: list[str]
    untaught_bases: Ints
    # The dictionary forms that the run was taught.
    known: list[str]

    @cached_property
    def ids(self) -> dict[str, int]:
        # A word goes before a phrase that is spelled the same.
        return dict(zip(yielding(reversed(self.keys)), reversed(range(len(self.keys))), strict=True))

    def renumbered(self, ids: Ints) -> "Filing":
        """Under new headword ids. A phrase that has none loses its variants."""
        headwords = ids[self.headwords]
        kept = np.flatnonzero(
            (headwords != NO_WORD) | (np.arange(len(headwords)) < len(self.untaught_groups))
        )
        keys, forms = ([texts[form] for form in kept.tolist()] for texts in (self.keys, self.forms))
        return replace(self, keys=keys, forms=forms, counts=self.counts[kept], headwords=headwords[kept])


@dataclass(frozen=True)
class Vocabulary:
    """A language's headwords, commonest first. A word's id is its place in these lists."""

    language: str
    keys: list[str]
    # The commonest way each is written.
    forms: list[str]
    counts: Ints
    # The id of the likeliest dictionary form among each word's inflections; often its own.
    groups: Ints
    running_words: int
    min_count: int
    left_out_rare: int
    left_out_over_limit: int
    # None for the words of no corpus.
    cut_by: WritingSystem | None = None
    # These two are None where the headwords are the written words themselves.
    filing: Filing | None = None
    # Which headwords were made after the pattern of others, and are not in the corpus.
    guesses: Flags | None = None
    # None in a run that marked no names.
    names: Flags | None = None

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {key: word for word, key in enumerate(self.keys)}

    @cached_property
    def writing(self) -> WritingSystem:
        """How these words were cut and keyed, whatever the project has chosen since."""
        return self.cut_by or WritingSystem(self.language)

    @property
    def function_word_count(self) -> int:
        """So many of the commonest words are its function words, until a person lists them."""
        return min(_FUNCTION_WORDS, len(self) // 5)

    def find(self, written: str) -> int:
        """The headword that is spelled so."""
        return self.ids.get(self.writing.key(written), NO_WORD)

    def find_form(self, written: str) -> int:
        """The headword that this form is filed under or, if the corpus lacks the form, that is spelled so."""
        form = self.filing.ids.get(self.writing.key(written)) if self.filing else None
        return int(self.filing.headwords[form]) if self.filing and form is not None else self.find(written)

    def written_forms(self, word: int) -> list[tuple[str, int]]:
        """Each with its count, commonest first."""
        if self.filing is None:
            return [(self.forms[word], int(self.counts[word]))]
        filed = np.flatnonzero(self.filing.headwords == word).tolist()
        return [(self.filing.forms[form], int(self.filing.counts[form])) for form in filed]

    def new_ids(self, kept: Ints) -> Ints:
        """Each word's id in `only(kept)`, or NO_WORD. One more at the end leads NO_WORD to itself."""
        ids = np.full(len(self) + 1, NO_WORD, np.int32)
        ids[kept] = np.arange(len(kept))
        return ids

    def only(self, kept: Ints) -> "Vocabulary":
        """These headwords, in this order."""
        ids, listed = self.new_ids(kept), kept.tolist()
        groups = ids[self.groups[kept]]
        return replace(
            self,
            keys=[self.keys[word] for word in listed],
            forms=[self.forms[word] for word in listed],
            counts=self.counts[kept],
            groups=np.where(groups == NO_WORD, ids[kept], groups),
            filing=self.filing and self.filing.renumbered(ids),
            guesses=None if self.guesses is None else self.guesses[kept],
            names=None if self.names is None else self.names[kept],
        )

    def is_guess(self, word: int) -> bool:
        return self.guesses is not None and bool(self.guesses[word])

    def is_name(self, word: int) -> bool:
        return self.names is not None and bool(self.names[word])


def pair_ids(source: Vocabulary, target: Vocabulary, pairs: Sequence[WordPair]) -> Ints:
    """Rows of (source id, target id) for the pairs whose words are both headwords."""
    ids = np.array([(source.find(word), target.find(other)) for word, other in pairs], np.int32).reshape(
        -1, 2
    )
    return np.unique(ids[(ids != NO_WORD).all(axis=1)], axis=0)


@dataclass(frozen=True)
class Ranking:
    """A row for each word of one language, a column for each of its candidates, best first."""

    # NO_WORD pads a row that has fewer candidates than columns.
    candidates: Ints
    # Positive and falling along a row; probabilities are these, renormalised. 0 in the padding.
    weights: Floats
    # The chance that the pair is right, or NaN from a method that cannot say.
    confidence: Floats
    # Tables of the same shape, from which reasons are worded and feedback is learned.
    evidence: dict[str, Floats] = field(default_factory=dict)

    def reordered(self, columns: Ints) -> "Ranking":
        def take(table: Floats) -> Floats:
            return np.take_along_axis(table, columns, 1)

        evidence = {name: take(table) for name, table in self.evidence.items()}
        candidates = np.take_along_axis(self.candidates, columns, 1)
        return Ranking(candidates, take(self.weights), take(self.confidence), evidence)

    def only(self, words: Ints, new_ids: Ints | None = None) -> "Ranking":
        """The rows of these words. Candidates get their new ids, and those that have none are left out."""
        candidates = self.candidates[words] if new_ids is None else new_ids[self.candidates[words]]
        filled = candidates != NO_WORD
        evidence = {name: table[words] * filled for name, table in self.evidence.items()}
        kept = Ranking(candidates, self.weights[words] * filled, self.confidence[words] * filled, evidence)
        return kept.reordered(np.argsort(~filled, axis=1, kind="stable"))


@dataclass(frozen=True)
class AuxiliaryRanking:
    """The words of an auxiliary language that each source word and each target word leads to."""

    language: str
    forms: list[str]
    from_source: Ranking
    from_target: Ranking


@dataclass(frozen=True)
class Run:
    """Rankings may be wider than `settings.top`, which is how many to show."""

    settings: Settings
    source: Vocabulary
    target: Vocabulary
    forward: Ranking
    backward: Ranking
    bridges: tuple[AuxiliaryRanking, ...] = ()
    # Things to tell the user, such as an auxiliary language that was left out.
    notes: tuple[str, ...] = ()

    @cached_property
    def loose_phrases(self) -> Flags:
        """Which source ids are no headwords, but runs of words that serve only as candidates."""
        filing, loose = self.source.filing, np.zeros(len(self.source), bool)
        if filing:
            loose[filing.headwords[len(filing.untaught_groups) :]] = True
            loose &= (self.forward.candidates[:, :1] == NO_WORD).all(axis=1)
        return loose

    def reversed(self) -> "Run":
        return Run(
            replace(self.settings, source=self.settings.target, target=self.settings.source),
            self.target,
            self.source,
            self.backward,
            self.forward,
            tuple(AuxiliaryRanking(b.language, b.forms, b.from_target, b.from_source) for b in self.bridges),
            self.notes,
        )
