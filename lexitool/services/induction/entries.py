"""One language of a corpus with dictionary forms for headwords, and what teaches those."""

import sys

from lexitool.engine.analyser.entries import pooled
from lexitool.engine.analyser.morphology.analyse import analyse
from lexitool.engine.analyser.morphology.lemmatiser import has_lemmatiser
from lexitool.engine.analyser.phrase_entries import with_phrases
from lexitool.engine.analyser.tokenised import TokenisedCorpus, tokenise_corpus
from lexitool.progress import Progress
from lexitool.records.corpus import Corpus
from lexitool.records.settings import Settings
from lexitool.records.teaching import Teaching
from lexitool.services.induction.forms import guidance


def entries_of(
    corpus: Corpus, language: str, settings: Settings, teaching: Teaching, progress: Progress
) -> TokenisedCorpus:
    documents, choices = corpus.documents[language], corpus.writing_choices.get(language)
    side = tokenise_corpus(
        language, documents, 1, sys.maxsize, progress.part(0, 0.2), choices, for_phrases=True
    )
    if not len(side):
        return side
    finding = progress.part(0.2, 1, "Finding dictionary forms")
    # Translations add too little to a lemmatiser's answers to be worth their time.
    translations = (
        None if has_lemmatiser(language) else guidance(corpus, language, side, finding.part(0, 0.5))
    )
    untaught = analyse(side, finding.part(0.5 if translations else 0, 0.95), translations)
    words = pooled(side, untaught, teaching, settings.min_count, settings.max_words)
    progress.update(0.95, "Finding phrases")
    return with_phrases(words, side.tokens, teaching)
