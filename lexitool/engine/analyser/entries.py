"""Pools a language's written forms under their dictionary forms, which become the headwords."""

from dataclasses import replace

import numpy as np

from lexitool.engine.analyser.morphology.analysis import Analysis, Basis
from lexitool.engine.analyser.morphology.teaching import teach
from lexitool.engine.analyser.running_words import Wording
from lexitool.engine.analyser.tokenised import TokenisedCorpus, choose_headwords
from lexitool.engine.names import capitalises_nouns
from lexitool.records.arrays import Flags, Ints
from lexitool.records.run import NO_WORD, Filing, Vocabulary
from lexitool.records.teaching import Teaching

# A word that is in small letters in this share of its uses is no name.
_ORDINARY = 0.15


def pooled(
    side: TokenisedCorpus, untaught: Analysis, teaching: Teaching, min_count: int | None, max_words: int
) -> TokenisedCorpus:
    """`side` has every form, and `untaught` is its analysis. The minimum count applies to the pooled uses."""
    writing = side.vocabulary.writing
    known = [word for word in teaching.known if len(writing.words(word)) == 1]
    corrections = {form: name for form, name in teaching.corrections.items() if len(writing.words(name)) == 1}
    analysis = teach(untaught, known, corrections)
    counts = np.bincount(analysis.groups, analysis.counts).astype(np.int64)
    words, kept = choose_headwords(
        writing, analysis.dictionary_keys, analysis.dictionary_forms, counts, min_count, max_words
    )
    headword_of = np.full(len(counts), NO_WORD, np.int32)
    headword_of[kept] = np.arange(len(kept))
    filing = Filing(
        keys=analysis.keys,
        forms=analysis.forms,
        counts=analysis.counts,
        headwords=headword_of[analysis.groups],
        untaught_groups=untaught.groups,
        untaught_forms=untaught.dictionary_forms,
        untaught_bases=untaught.bases,
        known=known,
    )
    tokens = np.append(filing.headwords, np.int32(NO_WORD))[side.tokens]
    if side.wording:
        words = replace(
            words, forms=_in_own_case(words, tokens, side.wording, analysis.bases[kept] != Basis.TAUGHT)
        )
    words = replace(words, filing=filing, guesses=analysis.bases[kept] == Basis.GUESS)
    return replace(side, vocabulary=words, tokens=tokens)


def _in_own_case(words: Vocabulary, tokens: Ints, wording: Wording, free: Flags) -> list[str]:
    """An ordinary word loses the capital that it owes to being part of names, as in the Second World War."""
    capital, forms = np.array([form[:1].isupper() for form in words.forms], bool), list(words.forms)
    if not capital.any() or capitalises_nouns(capital):
        return forms
    small = np.array([spelling.islower() for spelling in wording.spellings])[wording.written]
    uses = np.bincount(tokens[small] + 1, minlength=len(words) + 1)[1:]
    for word in np.flatnonzero(capital & free & (uses >= np.maximum(_ORDINARY * words.counts, 2))).tolist():
        # The key knows the language's own small letters.
        lowered = (forms[word].lower(), words.keys[word][:1] + forms[word][1:].lower())
        forms[word] = min(
            (each for each in lowered if words.writing.key(each) == words.keys[word]),
            key=len,
            default=forms[word],
        )
    return forms


def untaught_analysis(words: Vocabulary) -> Analysis | None:
    """What `teach` starts from, or None for a run of forms. Its form ids are those of `words.filing`."""
    if (filing := words.filing) is None:
        return None
    single = slice(len(filing.untaught_groups))
    return Analysis(
        words.writing,
        filing.keys[single],
        filing.forms[single],
        filing.counts[single],
        filing.untaught_groups,
        words.writing.keys(filing.untaught_forms),
        filing.untaught_forms,
        filing.untaught_bases,
    )
