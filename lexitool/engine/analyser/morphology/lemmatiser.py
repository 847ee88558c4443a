"""Dictionary forms from simplemma, where it knows the language and the corpus bears it out."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np

from lexitool.engine.analyser.morphology.analysis import Analysis, Basis
from lexitool.progress import Progress
from lexitool.records.arrays import Flags
from lexitool.records.run import NO_WORD, Vocabulary
from lexitool.yielding import yielding

# Text in another language, script or spelling than the lemmatiser's falls below this share of its commonest
# forms. The least in a language that it knows is Malayalam's, about 0.4.
_LEAST_KNOWN, _COMMONEST = 0.3, 1000
# For fewer forms than this, searching the packed dictionary is quick enough, and needs a tenth of the memory.
_FEW_FORMS = 25_000
# A form that mostly has a capital in so many uses does not owe it to the start of a sentence.
_NAME_USES = 4


def lemmatised(words: Vocabulary, progress: Progress) -> Analysis:
    """The lemmatiser's answers alone. A form that it does not know is a word of its own."""
    lemmas, apart = lemmatise(words.language, words.forms, progress), Analysis.apart(words)
    if not any(lemmas):
        return apart
    forms, counts = words.forms, words.counts.tolist()
    # Some lemmas are abbreviations or prefixes, with a sign that the form does not have.
    others = {
        word: name
        for word, lemma in enumerate(lemmas)
        if lemma and lemma != forms[word] and (name := lemma.strip(".-"))
    }
    keys = dict(zip(others, words.writing.keys(list(others.values())), strict=True))
    bases = np.where([lemma is None for lemma in lemmas], Basis.CORPUS, Basis.LEMMATISER)
    found_keys, found_names = words.keys.copy(), forms.copy()
    for word, key in keys.items():
        if (same := words.ids.get(key)) == word:
            continue
        usual = others[word] if same is None else forms[same]
        if counts[word] >= _NAME_USES and forms[word][0].isupper() and not usual[0].isupper():
            # Nixon is no form of nix.
            bases[word] = Basis.CORPUS
        else:
            # The corpus knows better how a word is spelled, and whether it has a capital.
            is_better = same is not None and keys.get(same, key) == key and counts[same] * 2 >= counts[word]
            found_keys[word], found_names[word] = key, usual if is_better else others[word]
    return _reclaimed(apart.regrouped(apart.groups, found_keys, found_names, bases), words)


def _reclaimed(found: Analysis, words: Vocabulary) -> Analysis:
    """A lemma that was itself filed under another goes with its own forms, if those are the commoner.

    simplemma leads from Quellen to Quelle, but from Quelle to Quell.
    """
    own = np.fromiter(map(words.ids.get, yielding(found.dictionary_keys), repeat(NO_WORD)), np.int32)
    uses, groups = np.bincount(found.groups, words.counts), found.groups.copy()
    hosts = found.groups[own]
    strayed = (own != NO_WORD) & (hosts != np.arange(len(own))) & (uses > uses[hosts] - words.counts[own])
    for group in np.flatnonzero(strayed).tolist():
        # Grenzen, with its capital, is not the verb grenzen.
        if found.dictionary_forms[group][0] == words.forms[own[group]][0]:
            groups[own[group]] = group
    return found.moved(groups, found.dictionary_keys, found.dictionary_forms, found.bases)


def lemmatise(language: str, forms: Sequence[str], progress: Progress) -> list[str | None]:
    """The lemma of each form, or None where there is none to trust. `forms` are commonest first."""
    from simplemma.strategies import DefaultStrategy
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory, StreamDictionaryFactory

    code = _code(language)
    if not has_lemmatiser(language):
        return [None] * len(forms)
    # The library's own factory would keep hundreds of megabytes for the life of the program.
    factory = StreamDictionaryFactory() if len(forms) < _FEW_FORMS else DefaultDictionaryFactory()
    strategy, commonest = DefaultStrategy(dictionary_factory=factory), forms[:_COMMONEST]
    if sum(strategy.is_dictionary_member(form, code) for form in commonest) < _LEAST_KNOWN * len(commonest):
        return [None] * len(forms)
    return [strategy.get_lemma(form, code) for form in progress.each(forms)]


def coverage(known: Flags) -> float:
    """How well the lemmatiser knows the language, given which forms it knows, commonest first."""
    return float(known[:_COMMONEST].mean())


def has_lemmatiser(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return _code(language) in SUPPORTED_LANGUAGES


def _code(language: str) -> str:
    return language.partition("-")[0]
