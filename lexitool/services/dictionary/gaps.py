"""What the project's texts could add to its dictionary: words that it lacks, and examples for its entries.

It needs texts only in the headwords' language, and no run.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lexitool.errors import InputError
from lexitool.formats.corpus.piles import read_pile
from lexitool.lexicon.draft import Draft
from lexitool.lexicon.entries import Entry, Example, Sense
from lexitool.lexicon.ids import NO_ENTRY, EntryId
from lexitool.lexicon.lexicon import Lexicon
from lexitool.processes import in_own_process
from lexitool.progress import Progress
from lexitool.project.documents import load_corpus, read_document
from lexitool.project.file import Project
from lexitool.records.run import NO_WORD, Run
from lexitool.services.corpus.contents import Found, survey
from lexitool.services.review.passages import Forms, Passage, PassageFinder, line_spans, spread
from lexitool.services.review.sentence_quality import awkwardness
from lexitool.text.languages import language_name
from lexitool.text.writing_system import WritingSystem

_DOCUMENTS, _CHARACTERS, _SENTENCES, _SUGGESTIONS = 30, 1_000_000, 12, 3
# A line is not taken for the translation of one that is this many times as long or as short.
_UNEVEN = 3
# Lemmatising more forms than this would hold up the window. Fewer are done before a process could start.
_WORTH_A_PROCESS = 80_000


class Gap(NamedTuple):
    word: str
    uses: int
    forms: Forms
    entry: EntryId = NO_ENTRY


@dataclass(frozen=True)
class Gaps:
    """The commonest are first."""

    missing: list[Gap]
    # The entries that have no example, where the texts have one to give.
    unillustrated: list[Gap]
    # Those where they have none.
    unattested: list[Gap]


class _Form(NamedTuple):
    text: str
    key: str
    uses: int
    # Its dictionary form, where a lemmatiser or the run gives one, and that one's key.
    headword: str
    headword_key: str


class Texts:
    """The words of the headwords' language, counted once. Asking for the gaps is then quick."""

    def __init__(self, project: Project, run: Run, writing: WritingSystem, progress: Progress) -> None:
        """The run may be empty."""
        source = run.source.language
        self._project, self._languages, self._writing = project, (source, run.target.language), writing
        corpus = load_corpus(project, [source], progress.part(0, 0.1, "Reading the texts"))
        if not (documents := corpus.documents[source]):
            raise InputError(f"The project has no texts in {language_name(source)} yet. Add some first.")
        counting = progress.part(0.1, 0.7, "Counting words")
        # Imported here so that the dialog opens without waiting for the engine to load.
        from lexitool.engine.analyser.morphology.lemmatiser import has_lemmatiser, lemmatised
        from lexitool.services.induction.forms import every_form

        words = every_form(source, documents, counting, corpus.writing_choices[source]).vocabulary
        headwords = list(words.forms)
        # Forms are not grouped by their looks alone: in a few texts, that joins words that only begin alike.
        if run.source.filing:
            found = map(run.source.find_form, words.forms)
            headwords = [
                form if row == NO_WORD else run.source.forms[row]
                for form, row in zip(words.forms, found, strict=True)
            ]
        elif has_lemmatiser(source) and len(words):
            job, step = partial(lemmatised, words), progress.part(0.7, 1)
            analysis = in_own_process(job, step) if len(words) > _WORTH_A_PROCESS else job(step)
            headwords = [analysis.dictionary_forms[group] for group in analysis.groups.tolist()]
        columns = (
            words.forms,
            writing.keys(words.forms),
            words.counts.tolist(),
            headwords,
            writing.keys(headwords),
        )
        self._forms = sorted(map(_Form._make, zip(*columns, strict=True)), key=lambda form: -form.uses)

    def gaps(self, lexicon: Lexicon) -> Gaps:
        """A form is an entry's if the entry lists it, or else if it is a form of its headword."""
        entries = [entry for entry in lexicon.entries(self._languages) if entry.in_dictionary]
        owners: dict[str, list[EntryId]] = {}
        for entry in entries:
            texts = [entry.headword, entry.word, *(form.text for form in entry.forms)]
            for key in set(self._writing.keys(texts)):
                owners.setdefault(key, []).append(entry.id)
        missing: dict[str, list[_Form]] = {}
        attested: dict[EntryId, list[_Form]] = {}
        for form in self._forms:
            found = owners.get(form.key) or owners.get(form.headword_key, [])
            for forms in [attested.setdefault(own, []) for own in found] or [
                missing.setdefault(form.headword_key, [])
            ]:
                forms.append(form)
        bare = [
            _gap(entry.headword, attested.get(entry.id, []), entry.id)
            for entry in entries
            if not entry.examples
        ]
        bare.sort(key=lambda gap: -gap.uses)
        return Gaps(
            sorted((_gap(forms[0].headword, forms) for forms in missing.values()), key=lambda gap: -gap.uses),
            [gap for gap in bare if gap.uses],
            [gap for gap in bare if not gap.uses],
        )

    def sentences(self, gap: Gap) -> list[Example]:
        """The best first, and those that have the headword itself before any others."""

        def rank(passage: Passage) -> tuple[bool, float]:
            marked = self._writing.keys([passage.text[start:end] for start, end in passage.marks])
            return self._writing.key(gap.word) not in marked, awkwardness(passage)

        finder, forms = PassageFinder(self._project, self._writing), gap.forms or (gap.word,)
        documents = finder.in_documents(spread(finder.holding(forms), _DOCUMENTS), forms, _CHARACTERS)
        passages = {passage.text: passage for found in documents for passage in found}
        best = sorted(passages.values(), key=rank)[:_SENTENCES]
        return [Example(passage.text, self._translation(passage), passage.title) for passage in best]

    def _translation(self, passage: Passage) -> str:
        """Only where the text has been translated line by line."""
        other = passage.line and read_document(self._project, self._languages[1], passage.document_id)
        if not (passage.line and other) or len(lines := line_spans(other.text)) != passage.line[1]:
            return ""
        line = other.text[slice(*lines[passage.line[0]])]
        return line if 1 / _UNEVEN < len(line) / len(passage.text) < _UNEVEN else ""


def find_texts(paths: Sequence[Path], language: str, progress: Progress) -> Found:
    """Files that are all in one language, whatever they are called."""
    corpus = read_pile(paths, language, progress)
    ids = {own: [document.id for document in documents] for own, documents in corpus.documents.items()}
    return Found(paths[0], corpus, survey(ids, corpus.skipped))


def suggested(run: Run, word: str) -> str:
    """The run's best candidates, if it has the word."""
    row = run.source.find(word)
    candidates = [] if row == NO_WORD else run.forward.candidates[row, :_SUGGESTIONS].tolist()
    return ", ".join(run.target.forms[other] for other in candidates if other != NO_WORD)


def illustrate(lexicon: Lexicon, entry: Entry, sense: Sense, example: Example) -> Draft:
    """Beside other senses, one with no id is known only by its translations."""
    draft = Draft(lexicon, "keep-example", word=entry.headword)
    loose = [made.id for made in entry.kept if entry.senses and not entry.senses_of(made)]
    draft.keep_example(entry, example._replace(under=sense.id or "".join(loose[:1])))
    return draft


def _gap(word: str, forms: list[_Form], entry: EntryId = NO_ENTRY) -> Gap:
    return Gap(word, sum(form.uses for form in forms), tuple(form.text for form in forms), entry)
