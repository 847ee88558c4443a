"""Which documents are partners when their names do not say: those found by content, and corrections."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, count, product
from typing import NamedTuple


class Named(NamedTuple):
    """A document, by the id that it came with."""

    language: str
    name: str


class Match(NamedTuple):
    first: Named
    second: Named
    # The chance that the two are on the same topic.
    sureness: float


class Correction(NamedTuple):
    first: Named
    second: Named
    are_partners: bool


@dataclass(frozen=True)
class ContentPairing:
    """What pairing by content has found among the documents of these languages."""

    languages: tuple[str, ...]
    matches: Sequence[Match]
    # The language and digest of each long document whose passages have taken its place.
    cut_up: Sequence[tuple[str, bytes]] = ()


def same_texts(digests: Mapping[Named, bytes], others: Mapping[Named, bytes]) -> dict[Named, Named]:
    """For each document, the one among `others` that has its text; of several, the one with its name."""
    by_text = {(other.language, digest): other for other, digest in others.items()}
    return {
        document: document if others.get(document) == digest else same
        for document, digest in digests.items()
        if (same := by_text.get((document.language, digest)))
    }


def topic_ids(
    documents: Iterable[Named],
    matches: Sequence[Match],
    corrections: Sequence[Correction],
    by_content: Collection[str],
) -> dict[Named, str]:
    """An id for each document, which it shares with its partners and with no other.

    Corrections count first, in the order given, then matches, the surest first. Last, documents with one
    name are partners, except between languages that were paired `by_content`.
    """
    topics = {document: [document] for document in documents}
    strangers = {frozenset(made[:2]) for made in corrections if not made.are_partners}

    def join(first: Named, second: Named, by_name: bool = False) -> None:
        for one, other in product(topics[first], topics[second]):
            if one.language == other.language or frozenset((one, other)) in strangers:
                return
            if by_name and one.language in by_content and other.language in by_content:
                return
        joined = topics[first] + topics[second]
        topics.update(dict.fromkeys(joined, joined))

    for made in corrections:
        if made.are_partners:
            join(made.first, made.second)
    for match in sorted(matches, key=lambda match: -match.sureness):
        join(match.first, match.second)
    namesakes = defaultdict(list)
    for document in topics:
        namesakes[document.name].append(document)
    for alike in namesakes.values():
        for first, second in combinations(alike, 2):
            join(first, second, by_name=True)

    ids, used = {}, set[str]()
    distinct = (members for document, members in topics.items() if document == members[0])
    for members in sorted(distinct, key=len, reverse=True):
        language, name = members[0]
        if name in used:
            spares = (f"{name} ({language}{f' {number}' * (number > 1)})" for number in count(1))
            name = next(spare for spare in spares if spare not in used and spare not in namesakes)
        used.add(name)
        ids.update(dict.fromkeys(members, name))
    return ids
