"""From a corpus to ranked candidates."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from lexitool.engine.analyser.families import with_families
from lexitool.engine.analyser.tokenised import TokenisedCorpus, tokenise_corpus
from lexitool.engine.methods import METHODS
from lexitool.engine.names import with_names
from lexitool.engine.numeric.compiled import side_by_side, two_at_a_time
from lexitool.engine.set_phrases import without_loose_phrases
from lexitool.engine.task import Model, Task
from lexitool.errors import InputError
from lexitool.formats.corpus.languages import described
from lexitool.progress import Progress
from lexitool.records.corpus import Corpus
from lexitool.records.run import Run, WordPair, pair_ids
from lexitool.records.settings import ENTRIES, Settings
from lexitool.records.teaching import Teaching

MIN_HEADWORDS = 10
# Languages that are read at once. Much of that is plain Python, so more would only cost memory.
# With more characters than the second number, memory matters more.
_AT_ONCE, _HUGE = 2, 300_000_000


def induce(
    corpus: Corpus,
    settings: Settings,
    progress: Progress,
    known: Sequence[WordPair] = (),
    *,
    use_up: bool = False,
    sides: dict[str, TokenisedCorpus] | None = None,
    teaching: Mapping[str, Teaching] | None = None,
) -> Run:
    """`use_up` empties the corpus once its words are counted, for a caller that needs the memory more.

    `teaching` shows, by language, what dictionary forms look like. So do the known pairs.
    """
    usable, notes = check_settings(corpus, settings)
    preparing = 0.7 if usable.encoder != "none" else 0.45 if usable.headwords == ENTRIES else 0.2
    if usable.headwords == ENTRIES:
        task = prepare_entries(corpus, usable, progress.part(0, preparing), known, teaching)
    else:
        families = sides is None and METHODS[usable.method].uses_families
        task = prepare_task(corpus, usable, progress.part(0, preparing), known, sides, families=families)
    if use_up:
        corpus.documents.clear()
    run = rank_task(task, usable, progress.part(preparing, 1))
    if known:
        notes.append(f"{len(task.known):,} of the {len(known):,} known pairs are between headwords.")
    return replace(run, notes=(*notes, *run.notes))


def check_settings(corpus: Corpus, settings: Settings) -> tuple[Settings, list[str]]:
    """The settings less any auxiliary language that cannot help, and a note on each of those. It is quick."""
    method = METHODS[settings.method]
    check_languages(corpus, settings)
    shared = len(corpus.shared_ids(settings.source, settings.target))
    pair = f"{described(settings.source)} and {described(settings.target)}"
    if not shared:
        raise InputError(
            f"{pair} have no shared document ids. Give documents on the same topic the same id, or let "
            "lexitool induce --pair-by-content find the partners from the text."
        )
    if shared < method.min_shared_documents:
        advice = " lexitool induce --pair-by-content finds partners from the text, and cuts up long files."
        raise InputError(
            f"The corpus is too small to learn from: {settings.method} needs at least "
            f"{method.min_shared_documents} documents in both {pair}, and there are {shared}."
            + ("" if settings.pair_by_content else advice)
        )
    aux, notes = [], []
    for language in dict.fromkeys(settings.aux):
        apart = [main for main in (settings.source, settings.target) if not corpus.shared_ids(main, language)]
        if language in (settings.source, settings.target):
            notes.append(
                f"{described(language)} was left out as a helper: it is one of the two main languages."
            )
        elif apart:
            notes.append(
                f"{described(language)} was left out: it shares no documents with {described(apart[0])}."
            )
        else:
            aux.append(language)
    if method.needs_aux and not aux:
        needs = f"{settings.method} needs an auxiliary language that shares documents with both {pair}."
        raise InputError(" ".join([needs, *notes]))
    return replace(settings, aux=tuple(aux)), notes


def prepare_task(
    corpus: Corpus,
    settings: Settings,
    progress: Progress,
    known: Sequence[WordPair] = (),
    sides: dict[str, TokenisedCorpus] | None = None,
    *,
    families: bool = False,
) -> Task:
    """A task on words as they are written. `settings` are those that `check_settings` gave.

    Tasks that are given the same `sides` share the counting of each language, and the models made from it.
    `families` finds those at once, which saves a method that needs them the memory for two sets of stems.
    """
    sides = {} if sides is None else sides

    def count(language: str, step: Progress) -> TokenisedCorpus:
        documents, choices = corpus.documents[language], corpus.writing_choices.get(language)
        counting = step.part(0, 0.7 if families else 1)
        side = tokenise_corpus(
            language, documents, settings.min_count, settings.max_words, counting, choices, for_families=True
        )
        return with_families(side, step.part(0.7, 1)) if families else side

    missing = [language for language in settings.languages if language not in sides]
    sides |= zip(missing, _each_language(count, corpus, missing, settings, progress), strict=True)
    return _task(corpus, [sides[language] for language in settings.languages], settings, known, progress)


def prepare_entries(
    corpus: Corpus,
    settings: Settings,
    progress: Progress,
    known: Sequence[WordPair] = (),
    teaching: Mapping[str, Teaching] | None = None,
) -> Task:
    """A task on dictionary forms and phrases."""
    from lexitool.services.induction.entries import entries_of

    listed = dict(zip(settings.languages, zip(*known, strict=True), strict=False))

    def analyse(language: str, step: Progress) -> TokenisedCorpus:
        taught = (teaching or {}).get(language, Teaching())
        taught = replace(taught, known=[*taught.known, *listed.get(language, ())])
        return entries_of(corpus, language, settings, taught, step)

    sides = _each_language(analyse, corpus, settings.languages, settings, progress)
    return _task(corpus, sides, settings, known, progress)


def _each_language(
    read: Callable[[str, Progress], TokenisedCorpus],
    corpus: Corpus,
    languages: Sequence[str],
    settings: Settings,
    progress: Progress,
) -> list[TokenisedCorpus]:
    reading = progress.part(0, 1 if settings.encoder == "none" else 0.1, "Counting words")
    characters = sum(len(document.text) for language in languages for document in corpus.documents[language])
    # The work is shared between cores here, so the libraries' own threads would only get in its way.
    with threadpool_limits(1):
        return side_by_side(read, languages, reading, _AT_ONCE if characters < _HUGE else 1)


def _task(
    corpus: Corpus,
    sides: Sequence[TokenisedCorpus],
    settings: Settings,
    known: Sequence[WordPair],
    progress: Progress,
) -> Task:
    source, target, *aux = sides
    partners = (source, target), (target, source), *((helper, helper) for helper in aux)
    two_at_a_time(lambda both: _check_enough_words(*both), partners)
    vectors = None
    if settings.encoder != "none":
        from lexitool.services.induction.encoder import word_vectors

        both = word_vectors(source.vocabulary.forms + target.vocabulary.forms, progress.part(0.1, 1))
        vectors = both[: len(source)], both[len(source) :]
    known_ids = pair_ids(source.vocabulary, target.vocabulary, known)
    return Task(source, target, tuple(aux), known_ids, vectors, corpus.function_words)


def rank_task(task: Task, settings: Settings, progress: Progress) -> Run:
    method = METHODS[settings.method]
    model = method.fit(task, progress.part(0, method.fitting_share, "Comparing the languages"))
    return run_model(model, task, settings, progress.part(method.fitting_share, 1, "Ranking translations"))


def run_model(model: Model, task: Task, settings: Settings, progress: Progress) -> Run:
    ranked = model.rank(settings.top, progress)
    source, target = task.source.vocabulary, task.target.vocabulary
    if ranked.groups:
        source, target = replace(source, groups=ranked.groups[0]), replace(target, groups=ranked.groups[1])
    run = Run(settings, source, target, ranked.forward, ranked.backward, ranked.bridges, ranked.notes)
    run = with_names(run, task.source.document_counts, task.target.document_counts)
    if len(task.known):
        from lexitool.engine.feedback import learn_known

        run = learn_known(run, task.known)
    return without_loose_phrases(run, task)


def check_languages(corpus: Corpus, settings: Settings) -> None:
    if settings.source == settings.target:
        raise InputError(
            f"The source and the target are both {described(settings.source)}. Choose two languages."
        )
    for language in settings.languages:
        if not corpus.documents.get(language):
            raise InputError(f"The corpus has no documents in {described(language)}.")


def _check_enough_words(side: TokenisedCorpus, partner: TokenisedCorpus) -> None:
    shared = set(partner.document_ids)
    partnered = np.array([name in shared for name in side.document_ids], np.float32)
    found = np.count_nonzero(side.document_counts @ partnered)
    if found < MIN_HEADWORDS:
        raise InputError(
            f"The corpus is too small to learn from: its shared documents hold only {found} words of "
            f"{described(side.vocabulary.language)} that occur {side.vocabulary.min_count} times or more, "
            f"and at least {MIN_HEADWORDS} are needed."
        )
