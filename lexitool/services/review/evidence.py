"""Sentences that show a word, or a pair of words, in use."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import product, zip_longest
from typing import NamedTuple

from lexitool.progress import Progress
from lexitool.project.document_sizes import document_sizes
from lexitool.project.file import Project
from lexitool.project.writing_systems import writing_system
from lexitool.records.run import Run, Vocabulary
from lexitool.services.review.passages import Forms, Passage, PassageFinder, spread
from lexitool.services.review.sentence_quality import agreement, are_translations, awkwardness, prepare

SHOWN = 4
# However common the word and long the articles, no more than this is read for one pair.
_MOST_CONSIDERED = 300
_MOST_DOCUMENTS = 6
_MOST_CHARACTERS = 100_000
# Documents that turn out not to show the word are read up to this many characters more.
_IN_VAIN = 2_000_000


class SentencePair(NamedTuple):
    source: Passage | None
    target: Passage | None
    # The two say the same. Otherwise they are only on the same topic, if that.
    translated: bool = False


@dataclass(frozen=True)
class Evidence:
    # How many document pairs hold both words.
    together: int
    # Best first. If no document pair holds both words, these are unrelated and either side may be missing.
    rows: tuple[SentencePair, ...]


def example_sentences(project: Project, language: str, word: str, limit: int = 3) -> list[Passage]:
    """Readable sentences with this word or phrase, from different documents where there are enough."""
    return _examples(
        PassageFinder(project, writing_system(project, language)), (word,), None, Progress(), limit
    )


def _examples(
    finder: PassageFinder, forms: Forms, words: Vocabulary | None, progress: Progress, limit: int = 3
) -> list[Passage]:
    found: list[tuple[int, float, Passage]] = []
    holding, unread = finder.holding(forms), _MOST_CHARACTERS
    # A document may hold a phrase's words apart, so there are more in reserve.
    chosen = dict.fromkeys([*spread(holding, limit + _MOST_DOCUMENTS), *spread(holding, _MOST_CONSIDERED)])
    useful = 0
    for document_id in chosen:
        progress.check()
        passages, length = finder.read(document_id, forms)
        ranked = sorted(
            ((awkwardness(passage, words), passage) for passage in passages), key=lambda pair: pair[0]
        )
        found += [(place, *pair) for place, pair in enumerate(ranked)]
        unread, useful = unread - length, useful + bool(passages)
        if useful == limit + _MOST_DOCUMENTS or (unread < 0 and len(found) >= limit) or unread < -_IN_VAIN:
            break
    return [passage for *_, passage in sorted(found, key=lambda ranked: ranked[:2])[:limit]]


class EvidenceFinder:
    """Finds the sentence pairs that best show a pair of words. Make a new one when the documents change."""

    def __init__(self, project: Project, run: Run) -> None:
        self._project, self.run = project, run
        self.source, self.target = (PassageFinder(project, side.writing) for side in (run.source, run.target))

    def find(self, word: Forms, translation: Forms, progress: Progress | None = None) -> Evidence:
        progress = progress or Progress()
        progress.check()
        shared = self.source.holding(word) & self.target.holding(translation)
        scored: list[tuple[float, SentencePair]] = []
        unread, useful = _MOST_CHARACTERS, 0
        for document_id in self._most_telling(shared, word[0]) if shared else ():
            progress.check()
            lefts, near = self.source.read(document_id, word)
            progress.check()
            rights, far = self.target.read(document_id, translation)
            progress.check()
            scored += self._score(lefts, rights)
            unread, useful = unread - near - far, useful + bool(lefts and rights)
            if useful == _MOST_DOCUMENTS or (unread < 0 and scored) or unread < -_IN_VAIN:
                break
        if scored:
            return Evidence(len(shared), tuple(pair for _, pair in _without_repeats(scored)[:SHOWN]))
        sides = (
            _examples(self.source, word, self.run.source, progress),
            _examples(self.target, translation, self.run.target, progress),
        )
        return Evidence(0, tuple(SentencePair(*pair) for pair in zip_longest(*sides)))

    def _most_telling(self, ids: Collection[str], word: str) -> list[str]:
        """Documents about the word come first, then short ones, where chance brings fewer words together."""
        writing = self.source.writing
        keys = set(writing.phrase_keys(word))

        def order(sized: tuple[str, str, int]) -> tuple[float, int, str]:
            document_id, title, words = sized
            in_title = writing.phrase_keys(title)
            return -len(keys) / len(in_title) if in_title and keys <= set(in_title) else 0, words, document_id

        sized = document_sizes(self._project, writing.language, spread(ids, _MOST_CONSIDERED))
        return [document_id for document_id, _, _ in sorted(sized, key=order)]

    def _score(self, lefts: list[Passage], rights: list[Passage]) -> list[tuple[float, SentencePair]]:
        """Each sentence with its best match. Real translations score highest, and then good examples."""
        run = self.run
        near = [(left, prepare(left.text, run.source, run.forward)) for left in lefts if rights]
        far = [(right, prepare(right.text, run.target, run.backward)) for right in rights if lefts]
        matches = []
        for (left, words), (right, others) in product(near, far):
            alike = agreement(words, others)
            pair = SentencePair(left, right, are_translations(left, right, alike))
            matches.append((alike + pair.translated - 0.05 * abs(left.position - right.position), pair))
        return [
            (score - 0.6 * awkwardness(pair.source, run.source), pair)
            for score, pair in _without_repeats(matches)
            if pair.source
        ]


def _without_repeats(scored: list[tuple[float, SentencePair]]) -> list[tuple[float, SentencePair]]:
    """Best first, and with no sentence in two pairs."""
    kept, used = [], set[str]()
    for score, pair in sorted(scored, key=lambda row: -row[0]):
        texts = {side.text for side in pair[:2] if side}
        if used.isdisjoint(texts):
            kept.append((score, pair))
            used |= texts
    return kept
