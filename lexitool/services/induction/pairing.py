"""Pairing by content: finding each document's partner from its text, whatever it is called."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lexitool.errors import InputError
from lexitool.progress import Progress
from lexitool.records.addition import digest
from lexitool.records.corpus import Corpus
from lexitool.records.partners import ContentPairing, Correction, Match, Named, topic_ids
from lexitool.records.run import Run, WordPair
from lexitool.records.settings import Settings
from lexitool.services.induction.induce import check_languages
from lexitool.services.induction.pairing_hints import NO_HINTS, Hints
from lexitool.text.languages import language_name

_FEWEST_DOCUMENTS = 5


@dataclass(frozen=True)
class Paired:
    # Each document under its own name, with the pairs that were found.
    to_store: Corpus
    # To learn from. Partners share an id, and so do fainter matches, which are often on like topics.
    by_topic: Corpus
    notes: tuple[str, ...] = ()

    def noted(self, run: Run) -> Run:
        return replace(run, notes=(*self.notes, *run.notes))


def find_partners(
    corpus: Corpus,
    settings: Settings,
    progress: Progress,
    known: Sequence[WordPair] = (),
    hints: Hints = NO_HINTS,
) -> Paired:
    """By content or by name, as the settings say."""
    if not settings.pair_by_content:
        corrections = hints.corrections_for(corpus)
        return Paired(corpus, _by_topic(corpus, [], corrections, ()) if corrections else corpus)
    from lexitool.engine.pairing.sureness import WORTH_PAIRING
    from lexitool.services.induction.pairing_matches import find_matches
    from lexitool.services.induction.pairing_passages import in_passages, long_documents

    check_languages(corpus, settings)
    languages = tuple(dict.fromkeys(settings.languages))
    long = [(language, one) for language in languages for one in long_documents(corpus.documents[language])]
    cutting = 0.6 if long else 0
    corpus = in_passages(corpus, languages, progress.part(0, cutting, "Cutting long files into passages"))
    _check_enough_documents(corpus, settings)
    corrections, known = hints.corrections_for(corpus), [*known, *hints.accepted]
    matches = find_matches(corpus, settings, known, corrections, progress.part(cutting, 1))
    cut_up = [(language, digest(one)) for language, one in long if one not in corpus.documents[language]]
    partners = [match for match in matches if match.sureness >= WORTH_PAIRING]
    to_store = replace(corpus, pairing=ContentPairing(languages, partners, cut_up))
    summary = _summary(_by_topic(corpus, partners, corrections, languages), settings, bool(cut_up))
    return Paired(to_store, _by_topic(corpus, matches, corrections, languages), (summary,))


def _by_topic(
    corpus: Corpus, matches: Sequence[Match], corrections: Sequence[Correction], by_content: Sequence[str]
) -> Corpus:
    named = (Named(language, one.id) for language, documents in corpus.documents.items() for one in documents)
    ids = topic_ids(named, matches, corrections, by_content)
    renamed = {
        language: [replace(one, id=ids[Named(language, one.id)]) for one in documents]
        for language, documents in corpus.documents.items()
    }
    return replace(corpus, documents=renamed)


def _check_enough_documents(corpus: Corpus, settings: Settings) -> None:
    for language in settings.languages[:2]:
        if (documents := len(corpus.documents[language])) < _FEWEST_DOCUMENTS:
            raise InputError(
                f"There is too little {language_name(language)} text to find partners in: it takes a long "
                f"file or at least {_FEWEST_DOCUMENTS} short ones, and the short ones number {documents}."
            )


def _summary(corpus: Corpus, settings: Settings, cut: bool) -> str:
    pairs = len(corpus.shared_ids(settings.source, settings.target))
    alone = ", ".join(
        f"{len(corpus.documents[language]) - pairs:,} in {language_name(language)}"
        for language in settings.languages[:2]
    )
    passages = "Long files were cut into passages. " if cut else ""
    return f"{passages}Pairs found by content: {pairs:,}. Left without a partner: {alone}."
