"""Adds a language's phrases to its headwords."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lexitool.engine.analyser.phrase_forms import Variant, dictionary_forms, variants_of
from lexitool.engine.analyser.phrases import LONGEST_PHRASE, Phrase, find_phrases
from lexitool.engine.analyser.running_words import BREAK
from lexitool.engine.analyser.tokenised import PhraseUses, TokenisedCorpus
from lexitool.records.arrays import Ints
from lexitool.records.run import NO_WORD, Vocabulary
from lexitool.records.teaching import Teaching
from lexitool.yielding import yielding


class _Entry(NamedTuple):
    key: str
    name: str
    phrase: Phrase
    variants: list[Variant]
    taught: bool


def with_phrases(side: TokenisedCorpus, forms: Ints, teaching: Teaching) -> TokenisedCorpus:
    """`side` is pooled, and has its wording. `forms` has the written form of each running word."""
    words, entries = side.vocabulary, _entries(side, forms, teaching)
    if not entries:
        return replace(side, wording=None)
    both = _extended(words, entries)
    order = np.argsort(-both.counts, kind="stable")
    ids = both.new_ids(order)
    members = np.full((len(both), LONGEST_PHRASE), NO_WORD, np.int32)
    members[: len(words), 0] = np.arange(len(words))
    for row, entry in zip(members[len(words) :], entries, strict=True):
        row[: len(entry.phrase.words)] = entry.phrase.words
    phrase_ids, places = ids[len(words) : -1], np.concatenate([entry.phrase.places for entry in entries])
    owners, by_place = np.repeat(phrase_ids, both.counts[len(words) :]), np.argsort(places, kind="stable")
    taught = tuple(phrase_ids[[entry.taught for entry in entries]].tolist())
    uses = PhraseUses(places[by_place], owners[by_place], ids[members[order]], taught)
    return replace(side, vocabulary=both.only(order), tokens=ids[side.tokens], phrase_uses=uses, wording=None)


def _entries(side: TokenisedCorpus, forms: Ints, teaching: Teaching) -> list[_Entry]:
    """No two are spelled alike, and none like a word."""
    words, wording, filing = side.vocabulary, side.wording, side.vocabulary.filing
    assert wording and filing
    joined = wording.gaps != BREAK
    joined[side.sentence_starts[:-1]] = False
    taught = _taught_phrases(words, teaching)
    found = find_phrases(side.tokens, forms, joined, len(words), words.min_count, taught)
    if not found:
        return []
    variants = variants_of(found, wording, side.sentence_starts, words.writing)
    names = dictionary_forms(variants, [[words.forms[word] for word in phrase.words] for phrase in found])
    names = [taught.get(phrase.words, name) for phrase, name in zip(found, names, strict=True)]
    entries: dict[str, _Entry] = {}
    keys = words.writing.keys(names)
    single_words = set(keys).intersection(yielding(filing.keys))
    for key, name, phrase, written in zip(keys, names, found, variants, strict=True):
        if key not in single_words and key not in words.ids:
            entries.setdefault(key, _Entry(key, name, phrase, written, phrase.words in taught))
    return list(entries.values())


def _extended(words: Vocabulary, entries: Sequence[_Entry]) -> Vocabulary:
    """With the phrases after the words."""
    filing = words.filing
    assert filing and words.guesses is not None
    variants = [variant for entry in entries for variant in entry.variants]
    ids = np.arange(len(words) + len(entries), dtype=np.int32)
    filing = replace(
        filing,
        keys=filing.keys + [variant.key for variant in variants],
        forms=filing.forms + [variant.written() for variant in variants],
        counts=np.append(filing.counts, [variant.count for variant in variants]),
        headwords=np.append(
            filing.headwords, np.repeat(ids[len(words) :], [len(each.variants) for each in entries])
        ),
    )
    guessed = [
        not entry.taught and all(entry.key != each.key for each in entry.variants) for entry in entries
    ]
    return replace(
        words,
        keys=words.keys + [entry.key for entry in entries],
        forms=words.forms + [entry.name for entry in entries],
        counts=np.append(words.counts, [len(entry.phrase.places) for entry in entries]),
        groups=ids,
        guesses=np.append(words.guesses, guessed),
        filing=filing,
    )


def _taught_phrases(words: Vocabulary, teaching: Teaching) -> dict[tuple[int, ...], str]:
    """The name that people have given to a run of headwords."""
    names = {name: name for name in teaching.known} | dict(teaching.corrections)
    runs = {tuple(map(words.find_form, words.writing.words(form))): name for form, name in names.items()}
    return {run: name for run, name in runs.items() if len(run) > 1 and NO_WORD not in run}
