"""Trains the ranker's networks from corpora that have gold lists.

Each network learns from what the ones before it make of a corpus that is new to them, as it is in use.
So a set is trained without each family of corpora in turn, and those sets also give fair scores.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from threadpoolctl import threadpool_limits

from lexitool.engine.analyser.families import with_families
from lexitool.engine.analyser.tokenised import TokenisedCorpus
from lexitool.engine.ranker.calibration import calibration, outcomes
from lexitool.engine.ranker.encoding import trusted_encoding
from lexitool.engine.ranker.fitting import Answers, Examples, Recipe, examples, fit_network
from lexitool.engine.ranker.model import couples, learn_language, pivots_of, settles
from lexitool.engine.ranker.network import Network, Networks
from lexitool.engine.ranker.pairing import Pairing
from lexitool.engine.ranker.passes import AuxiliaryEvidence, beliefs, first_signals, second_signals
from lexitool.engine.ranker.signals import BACKWARD, FORWARD, Signals
from lexitool.engine.task import Task
from lexitool.progress import Progress
from lexitool.records.arrays import Ints
from lexitool.records.run import NO_WORD

# The first pass only feeds the second, so a small network will do.
_ROUGH = Recipe(hidden=24, steps=800)
_FULL = Recipe(hidden=22, steps=2500, shifts=(0.6, 0.6, 0.6), most_weight_of_lead=0)
# The encoder is right so often that its network would otherwise learn each gold list's habits from the rest.
_WITH_ENCODER = Recipe(
    hidden=16,
    steps=1200,
    shifts=(1, 2, 2, 3),
    sharpness=2,
    most_weight_of_score=0.07,
    most_weight_of_corpus=0,
    most_weights_of_assurances=(1.5, 2.5),
)
# One word in so many loses its translations.
_ORPHANED = 5
_NOBODY = Progress()
# In place of a family's name, for what is trained on all of them.
ALL = ""


class Lesson:
    """A task, its right answers, and its first signals. Corpora of one `family` share their texts."""

    def __init__(self, task: Task, answers: Sequence[Answers], family: str) -> None:
        self.task, self.answers, self.family = task, answers, family
        with threadpool_limits(1):
            source, target, *self.helpers = (
                learn_language(side, _NOBODY) for side in (task.source, task.target, *task.aux)
            )
            self.pairings = [Pairing(*couple, _NOBODY) for couple in couples(source, target, self.helpers)]
            self.first_signals = [first_signals(pairing) for pairing in self.pairings]
        self.language = source.words.language
        self.twins = source.twins_in(target)

    def examples(self, signals: Signals) -> list[Examples]:
        return [
            examples(signals, answers, self.twins, way)
            for answers in self.answers
            for way in (FORWARD, BACKWARD)
        ]

    def alone(self, first: Network, pairing: int = 0) -> Signals:
        table = beliefs(self.first_signals[pairing], first)
        return second_signals(self.pairings[pairing], table, AuxiliaryEvidence(), _NOBODY)

    def helped(self, first: Network, second: Network, alone: Signals, with_encoder: bool) -> Signals | None:
        """With the auxiliary languages. None if the encoder is asked for, and cannot be trusted."""
        pairing = self.pairings[0]
        table = beliefs(alone, second) if settles(self.task) else beliefs(self.first_signals[0], first)
        encoding = trusted_encoding(pairing, table, self.task.vectors if with_encoder else None)
        if with_encoder and not encoding:
            return None
        others = (self.alone(first, place) for place in range(1, len(self.pairings)))
        pivots = pivots_of(self.helpers, [beliefs(signals, second) for signals in others])
        return second_signals(pairing, table, AuxiliaryEvidence(pivots, encoding), _NOBODY)


@dataclass(frozen=True)
class _Case:
    lesson: Lesson
    signals: Signals


def train(lessons: Sequence[Lesson], progress: Progress) -> dict[str, Networks]:
    """The networks for `ALL`, and for each family those that saw neither it nor its source languages."""
    with threadpool_limits(1):
        cases = [_Case(lesson, lesson.first_signals[0]) for lesson in lessons]
        first = _networks(cases, lessons, _ROUGH, progress.part(0, 0.1, "Training the first pass"))
        reading = progress.part(0.1, 0.3, "Training the second pass")
        plain = [_Case(lesson, lesson.alone(first[lesson.family])) for lesson in reading.each(lessons)]
        linking = [case for case in plain if case.lesson.helpers]
        rough = _networks(linking, lessons, _ROUGH, progress.part(0.3, 0.33)) if linking else first
        linked = list(_helped(linking, first, rough, False, progress.part(0.33, 0.4)))
        second = _networks(plain + linked, lessons, _FULL, progress.part(0.4, 0.6))
        encoding = progress.part(0.6, 1, "Training with the encoder")
        encoded = list(
            _helped(
                [case for case in plain if case.lesson.task.vectors],
                first,
                second,
                True,
                encoding.part(0, 0.5),
            )
        )
        third = _networks(encoded, lessons, _WITH_ENCODER, encoding.part(0.5, 1))
    return {family: Networks(first[family], second[family], third[family]) for family in first}


def _helped(
    cases: Sequence[_Case],
    first: dict[str, Network],
    second: dict[str, Network],
    with_encoder: bool,
    progress: Progress,
) -> Iterator[_Case]:
    for case in progress.each(cases):
        family = case.lesson.family
        if signals := case.lesson.helped(first[family], second[family], case.signals, with_encoder):
            yield _Case(case.lesson, signals)


def _networks(
    cases: Sequence[_Case], lessons: Sequence[Lesson], recipe: Recipe, progress: Progress
) -> dict[str, Network]:
    """By the family held out. Where nothing else is left to learn from, it is not held out."""
    allowed: dict[str, Sequence[int]] = {}
    for family in (ALL, *(lesson.family for lesson in lessons)):
        languages = {lesson.language for lesson in lessons if lesson.family == family}
        allowed[family] = [
            number
            for number, case in enumerate(cases)
            if case.lesson.family != family and case.lesson.language not in languages
        ] or range(len(cases))
    sets = [case.lesson.examples(case.signals) for case in cases]
    networks = {
        family: fit_network([part for number in allowed[family] for part in sets[number]], recipe, step)
        for family, step in progress.part(0, 0.8).shares(list(allowed))
    }
    found = [
        outcomes(case.signals, networks[case.lesson.family], case.lesson.answers)
        for case in progress.part(0.8, 1).each(cases)
    ]
    return {
        family: replace(
            network, calibration=calibration([part for n in allowed[family] for part in found[n]], recipe)
        )
        for family, network in networks.items()
    }


def orphaned(task: Task, gold: Ints) -> tuple[Task, Ints]:
    """A task on written words with some words' translations deleted from the target's text, and those words.

    Other forms of the translations go too, as far as they are of the same family.
    """
    target = with_families(task.target, _NOBODY)
    stem_of = target.stems_of_words()
    words = np.unique(gold[:, 0])[::_ORPHANED]
    deleted = np.isin(target.stem_tokens, stem_of[gold[np.isin(gold[:, 0], words), 1]])
    kept = np.flatnonzero(np.bincount(target.tokens[~deleted & (target.tokens != NO_WORD)]))
    vectors = task.vectors and (task.vectors[0], task.vectors[1][kept])
    return Task(task.source, _without(target, np.flatnonzero(deleted), kept), vectors=vectors), words


def _without(side: TokenisedCorpus, places: Ints, words: Ints) -> TokenisedCorpus:
    return replace(
        side,
        vocabulary=side.vocabulary.only(words),
        tokens=side.vocabulary.new_ids(words)[np.delete(side.tokens, places)],
        stem_tokens=np.delete(side.stem_tokens, places),
        sentence_starts=side.sentence_starts - np.searchsorted(places, side.sentence_starts),
    )
