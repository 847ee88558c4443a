"""The small interface that every method has: `fit(task, progress) -> Model`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from lexitool.engine.analyser.tokenised import TokenisedCorpus
from lexitool.progress import Progress
from lexitool.records.arrays import Floats, Ints
from lexitool.records.run import AuxiliaryRanking, Ranking


@dataclass(frozen=True)
class Task:
    """Each side holds all of its language's documents, with or without partners."""

    source: TokenisedCorpus
    target: TokenisedCorpus
    # Each shares documents with the source and, not necessarily the same ones, with the target.
    aux: tuple[TokenisedCorpus, ...] = ()
    # Rows of (source id, target id) known to be right.
    known: Ints = field(default_factory=lambda: np.zeros((0, 2), np.int32))
    # The pretrained encoder's unit vectors for the source words and the target words.
    vectors: tuple[Floats, Floats] | None = None
    # Word keys by language, which topic models leave out. A language not named loses its commonest words.
    function_words: Mapping[str, Collection[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Rankings:
    forward: Ranking
    backward: Ranking
    bridges: tuple[AuxiliaryRanking, ...] = ()
    notes: tuple[str, ...] = ()
    # `Vocabulary.groups` for the source and the target, from a method that finds them.
    groups: tuple[Ints, Ints] | None = None


class Model(Protocol):
    def rank(self, top: int, progress: Progress) -> Rankings:
        """At least the `top` best candidates of each word that has so many."""
