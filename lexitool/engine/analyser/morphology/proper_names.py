"""Keeps a name from being filed under a word that it only resembles, as Nilo under ni."""

from collections import Counter

import numpy as np

from lexitool.engine.analyser.morphology.analysis import Analysis, Basis
from lexitool.engine.analyser.tokenised import TokenisedCorpus
from lexitool.engine.names import capitalises_nouns
from lexitool.engine.numeric.tally import tally
from lexitool.records.run import NO_WORD

# Where this share of the names are filed under other forms, names take endings as any word does.
_INFLECTING = 0.15
# An ending is a usual one if this share of the forms that add any to their dictionary form add that one.
_USUAL = 0.04


def with_names_apart(analysis: Analysis, side: TokenisedCorpus) -> Analysis:
    """Where names seldom inflect, one stays only under another name that it adds a usual ending to."""
    words, keys = side.vocabulary, analysis.keys
    capital = np.array([form[:1].isupper() for form in words.forms], bool)
    inside = words.counts - tally(side.tokens[side.sentence_starts[:-1]], len(words))
    names = capital & (inside >= 2) & (2 * inside > words.counts)
    if not names.any() or capitalises_nouns(capital):
        return analysis
    heads = np.array(analysis.dictionary_keys, object)[analysis.groups]
    filed = heads != np.array(keys, object)
    if filed[names].mean() >= _INFLECTING:
        return analysis
    added = Counter(
        keys[word].removeprefix(heads[word])
        for word in np.flatnonzero(filed & ~capital).tolist()
        if keys[word].startswith(heads[word])
    )
    usual = {ending for ending, uses in added.items() if uses >= _USUAL * added.total()}

    def is_inflected(word: int) -> bool:
        head = words.ids.get(heads[word], NO_WORD)
        return head != NO_WORD and names[head] and keys[word] in {heads[word] + ending for ending in usual}

    freed = [word for word in np.flatnonzero(names & filed).tolist() if not is_inflected(word)]
    groups = analysis.groups.copy()
    groups[freed] = len(analysis.bases) + np.arange(len(freed))
    return analysis.regrouped(
        groups,
        analysis.dictionary_keys + [keys[word] for word in freed],
        analysis.dictionary_forms + [analysis.forms[word] for word in freed],
        np.append(analysis.bases, np.full(len(freed), Basis.CORPUS)),
    )
