"""Listing, searching and filtering a project's documents without reading their texts."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import Enum

from lexitool.progress import Progress
from lexitool.project import documents
from lexitool.project.file import Project
from lexitool.records.corpus import Listed
from lexitool.services.corpus.contents import survey
from lexitool.services.corpus.pair_check import document_similarities
from lexitool.services.corpus.partners import Partnerships
from lexitool.text.keys import word_key

Pair = tuple[str, str]
_NUMBER = re.compile("[0-9]+")


class TopicState(Enum):
    """Of one topic in a pair of languages."""

    PAIRED = "In both languages"
    ALONE = "No partner"
    MATCHED = "Paired by content"
    LEFT_OUT = "Left out"
    UNLIKE = "Not alike"


class DocumentTable:
    """The documents as they were when it was made. Make it, and search it, off the main thread."""

    def __init__(self, project: Project, progress: Progress) -> None:
        self._project = project
        self._listed = {
            language: {entry.id: entry for entry in documents.list_documents(project, language, step)}
            for language, step in progress.shares(documents.languages(project))
        }
        self.partnerships = Partnerships(project, self._listed)
        self._heading_keys: dict[str, dict[str, str]] = {}
        used = {
            code: [one for one in listed.values() if one.included] for code, listed in self._listed.items()
        }
        ids = {code: [entry.id for entry in entries] for code, entries in used.items()}
        self.overview = replace(
            survey(ids, documents.list_skipped(project)),
            words={code: sum(entry.words for entry in entries) for code, entries in used.items()},
            left_out={code: len(self._listed[code]) - len(entries) for code, entries in used.items()},
        )

    def entries(self, name: str, pair: Pair) -> list[Listed]:
        return [entry for language in pair if (entry := self._listed[language].get(name))]

    def standing(self, name: str, pair: Pair, unlike: Mapping[str, int]) -> TopicState:
        entries = self.entries(name, pair)
        if not all(entry.included for entry in entries):
            return TopicState.LEFT_OUT
        if len(entries) < 2:
            return TopicState.ALONE
        if name in unlike:
            return TopicState.UNLIKE
        return TopicState.PAIRED if self.partnerships.sureness(entries) is None else TopicState.MATCHED

    def topic_of(self, document: Listed) -> str:
        """The id that a document has now, which a correction may have changed."""
        listed = self._listed[document.language].values()
        return next((entry.id for entry in listed if entry.name == document.name), "")

    def possible_partners(self, own: Listed, language: str, query: str, progress: Progress) -> list[Listed]:
        """The documents in that language, those that have no partner first."""
        found = (
            self._listed[language][name]
            for name in self.topics((language, language), query, None, {}, progress)
        )
        others = [entry for entry in found if entry.included and entry.id != own.id]
        return sorted(others, key=lambda entry: entry.id in self._listed[own.language])

    def topics(
        self, pair: Pair, query: str, only: TopicState | None, unlike: Mapping[str, int], progress: Progress
    ) -> list[str]:
        """The ids that either language has. Titles and ids that match the query come before texts that do."""
        if word_key(query):
            in_headings = {name for language in pair for name in self._headed(language, query, progress)}
            in_texts = {
                name for code in pair for name in documents.documents_with(self._project, code, [query])
            }
            names = _in_order(in_headings) + _in_order(
                n for n in in_texts - in_headings if self.entries(n, pair)
            )
        else:
            names = _in_order(self._listed[pair[0]] | self._listed[pair[1]])
        if only is None:
            return names
        wanted = (only, TopicState.MATCHED, TopicState.UNLIKE) if only is TopicState.PAIRED else (only,)
        names = [name for name in progress.each(names) if self.standing(name, pair, unlike) in wanted]
        if only is TopicState.MATCHED:
            return sorted(names, key=lambda name: self.partnerships.sureness(self.entries(name, pair)) or 0)
        return sorted(names, key=unlike.__getitem__) if only is TopicState.UNLIKE else names

    def _headed(self, language: str, query: str, progress: Progress) -> list[str]:
        if language not in self._heading_keys:
            self._heading_keys[language] = {
                entry.id: word_key(f"{entry.name} | {entry.heading}")
                for entry in progress.each(list(self._listed[language].values()))
            }
        key = word_key(query)
        return [name for name, heading in self._heading_keys[language].items() if key in heading]


def _in_order(names: Iterable[str]) -> list[str]:
    """Chapter 2 comes before chapter 10."""
    return sorted(names, key=lambda name: _NUMBER.sub(lambda number: number[0].zfill(12), name))


def find_unlike(project: Project, pair: Pair, progress: Progress) -> dict[str, int]:
    """The ids of the pairs that seem to be about different things, each with its place, least alike first."""
    corpus = documents.load_corpus(project, pair, progress.part(0, 0.05, "Reading the documents"))
    scored = document_similarities(corpus, *pair, progress.part(0.05, 1))
    return {one.id: place for place, one in enumerate(scored) if one.unlike}
