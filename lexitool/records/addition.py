"""Fitting new documents in among stored ones, so that none is lost and none gets the wrong partner."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import count

from lexitool.progress import Progress
from lexitool.records.corpus import Corpus, Document, Listed
from lexitool.records.partners import Named


@dataclass
class Addition:
    # Each with its language, under the id that it is to have.
    documents: list[tuple[str, Document]] = field(default_factory=list)
    # How many are stored already, word for word.
    present: int = 0
    # How many become partners of stored documents.
    joining: int = 0
    # The ids under which a different text is stored.
    clashes: list[str] = field(default_factory=list)
    # The language, id and new id of each stored document that a newer text displaces.
    set_aside: list[tuple[str, str, str]] = field(default_factory=list)

    def forecast(self) -> str:
        counts = {
            "New documents": len(self.documents),
            "Of those, partners of stored documents with the same id": self.joining,
            "In the project already": self.present,
        }
        lines = [f"{what}: {number:,}." for what, number in counts.items() if number]
        return " ".join(lines) + (f"\n\n{self._clash()}" if self.clashes else "")

    def _clash(self) -> str:
        return (
            f"The project has a different text under {len(self.clashes):,} of the ids, "
            f"such as “{self.clashes[0]}”."
        )

    def notes(self) -> list[str]:
        if not self.clashes:
            return []
        clash = self._clash()
        if self.set_aside:
            return [f"{clash} The earlier texts are kept, and left out."]
        return [f"{clash} Both are kept: the new documents and their partners have a number after the id."]


def digest(document: Document) -> bytes:
    return blake2b(document.text.encode(), digest_size=12).digest()


def digests_of(corpus: Corpus) -> dict[Named, bytes]:
    return {
        Named(language, document.id): digest(document)
        for language, documents in corpus.documents.items()
        for document in documents
    }


def plan_addition(
    stored: Sequence[Listed], corpus: Corpus, progress: Progress, *, displace: bool
) -> Addition:
    """Where an id holds another text, its new documents move together to a numbered id.

    With `displace` they take the id, and the stored text moves instead.
    """
    held: dict[str, dict[str, bytes]] = defaultdict(dict)
    for entry in stored:
        held[entry.id][entry.language] = entry.digest
    arriving: dict[str, dict[str, Document]] = defaultdict(dict)
    for language, documents in corpus.documents.items():
        for document in documents:
            arriving[document.id][language] = document

    # When most ids that can be compared hold other texts, an id that merely matches proves nothing.
    compared = [
        bool(_differing(topic, held[name]))
        for name, topic in arriving.items()
        if not topic.keys().isdisjoint(held.get(name, ()))
    ]
    unrelated = not displace and sum(compared) > len(compared) / 2

    addition = Addition()
    for name in progress.each(list(arriving)):
        topic, place = arriving[name], name
        differing = _differing(topic, held.get(name, {}))
        clash = differing or (unrelated and not _belongs(topic, held.get(name, {})))
        if clash:
            spare = (other for other in _numbered(name) if other not in arriving)
            if displace:
                aside = next(other for other in spare if other not in held)
                addition.set_aside += [(language, name, aside) for language in differing]
                held[name] = {other: known for other, known in held[name].items() if other not in differing}
            else:
                place = next(other for other in spare if _belongs(topic, held.get(other, {})))
        new = [language for language in topic if language not in held.get(place, ())]
        if clash and new:
            addition.clashes.append(name)
        addition.joining += len(new) if held.get(place) else 0
        addition.present += len(topic) - len(new)
        addition.documents += [(code, Document(place, topic[code].title, topic[code].text)) for code in new]
    return addition


def _differing(topic: dict[str, Document], held: dict[str, bytes]) -> list[str]:
    return [language for language in topic if language in held and held[language] != digest(topic[language])]


def _belongs(topic: dict[str, Document], held: dict[str, bytes]) -> bool:
    """Whether the place is free, or holds this very topic from an earlier addition."""
    return not held or (not held.keys().isdisjoint(topic) and not _differing(topic, held))


def _numbered(name: str) -> Iterator[str]:
    return (f"{name} ({number})" for number in count(2))
