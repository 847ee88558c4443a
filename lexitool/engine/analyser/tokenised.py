"""One language's documents as arrays of word ids."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count

import numpy as np
from scipy import sparse

from lexitool.engine.analyser.running_words import Wording, ranges, running_words
from lexitool.engine.analyser.running_words import offsets as offsets
from lexitool.engine.contexts import uses_of
from lexitool.engine.numeric.compiled import blocks, in_parallel
from lexitool.engine.numeric.tally import tally
from lexitool.progress import Progress
from lexitool.records.arrays import Ints, Sparse
from lexitool.records.corpus import Document, texts_by_id
from lexitool.records.run import NO_WORD, Vocabulary
from lexitool.text.learning import learn_writing
from lexitool.text.romanise import plain_letters
from lexitool.text.segmenting import FIRST_UNSPACED, UNSPACED_RUN
from lexitool.text.writing_system import WritingChoices, WritingSystem
from lexitool.yielding import yielding

STEM_LETTERS = 5
USUAL_MIN_COUNT = 5
# The count is lowered, as far as 2, until a small corpus gives this many.
ENOUGH_HEADWORDS = 800
# So many of the commonest forms are sorted into families, whether or not they are headwords.
FAMILY_FORMS = 40_000
# Counting takes several times the memory of the text, so it goes by parts of about this size.
_TOKENS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class PhraseUses:
    """Phrases lie over the running words, and over each other, so they take no use from their words."""

    # For each use, in the order of the text: the place of its first word, and the phrase's id.
    places: Ints
    ids: Ints
    # A row for every headword: the ids of its words, padded with NO_WORD. A word's row holds itself.
    words: Ints
    # The phrases that people have listed.
    taught: tuple[int, ...] = ()

    @classmethod
    def none(cls, word_count: int) -> "PhraseUses":
        nothing = np.zeros(0, np.int32)
        return cls(nothing, nothing, np.arange(word_count, dtype=np.int32)[:, None])

    @cached_property
    def sizes(self) -> Ints:
        """The number of words in each headword."""
        return np.asarray((self.words != NO_WORD).sum(axis=1, dtype=np.int32))

    def within(self, starts: Ints, ends: Ints) -> "PhraseUses":
        """The uses in these stretches of the text, laid end to end."""
        firsts, lasts = np.searchsorted(self.places, starts), np.searchsorted(self.places, ends)
        kept = ranges(firsts, lasts - firsts)
        moves = np.repeat(offsets(ends - starts)[:-1] - starts, lasts - firsts)
        return PhraseUses(
            (self.places[kept] + moves).astype(np.int32), self.ids[kept], self.words, self.taught
        )


@dataclass(frozen=True)
class TokenisedCorpus:
    vocabulary: Vocabulary
    document_ids: list[str]
    # Every running word and number; NO_WORD where it is not a headword.
    tokens: Ints
    # Offsets into `tokens`, with one more at the end.
    sentence_starts: Ints
    # Offsets into `sentence_starts`, with one more at the end.
    document_sentences: Ints
    # The first few Latin letters of every token, as ids into `stem_names`. Rare forms count through these.
    stem_tokens: Ints
    stem_names: list[str]
    # None where every headword is one word.
    phrase_uses: PhraseUses | None = None
    # The text as it is written, only while phrases are still to be found in it.
    wording: Wording | None = None
    # The same text with its rare forms as headwords too, only while families are still to be found in it.
    with_rare: "TokenisedCorpus | None" = None

    def __len__(self) -> int:
        return len(self.vocabulary)

    @cached_property
    def document_starts(self) -> Ints:
        """Offsets into `tokens`, with one more at the end."""
        return self.sentence_starts[self.document_sentences]

    @cached_property
    def document_counts(self) -> Sparse:
        """Word-by-document counts."""
        counts = segment_counts(self.tokens, self.document_starts, len(self))
        if phrases := self.phrase_uses:
            counts += segment_counts(
                phrases.ids, np.searchsorted(phrases.places, self.document_starts), len(self)
            )
        return counts

    @property
    def phrases(self) -> PhraseUses:
        return self.phrase_uses or PhraseUses.none(len(self))

    def stems_of_words(self) -> Ints:
        """The stem of a use of each headword. A phrase goes by that of its rarest word."""
        stems = np.zeros(len(self) + 1, np.int32)
        stems[self.tokens[::-1]] = self.stem_tokens[::-1]
        return np.asarray(stems[self.phrases.words.max(axis=1)])

    def uses(self) -> Sparse:
        """A row for each headword, holding its places in `tokens`."""
        uses = uses_of(self.tokens, len(self))
        if phrases := self.phrase_uses:
            cells = np.ones(len(phrases.ids), np.int8), (phrases.ids, phrases.places)
            uses += sparse.csr_array(cells, uses.shape)
        return uses

    def select(self, document_ids: Sequence[str]) -> "TokenisedCorpus":
        """These documents in this order, with the same word ids."""
        if list(document_ids) == self.document_ids:
            return self
        place = {name: number for number, name in enumerate(self.document_ids)}
        chosen = np.array([place[name] for name in document_ids], np.int64)
        lengths, starts, firsts = np.diff(self.sentence_starts), self.document_starts, self.document_sentences
        spans = [slice(starts[d], starts[d + 1]) for d in chosen]
        return replace(
            self,
            document_ids=list(document_ids),
            tokens=np.concatenate([self.tokens[span] for span in spans]),
            stem_tokens=np.concatenate([self.stem_tokens[span] for span in spans]),
            sentence_starts=offsets(np.concatenate([lengths[firsts[d] : firsts[d + 1]] for d in chosen])),
            document_sentences=offsets(np.diff(firsts)[chosen]),
            phrase_uses=self.phrase_uses and self.phrase_uses.within(starts[chosen], starts[chosen + 1]),
            wording=None,
            with_rare=None,
        )


def segment_counts(tokens: Ints, starts: Ints, word_count: int) -> Sparse:
    """Word-by-segment counts."""

    def counted(segments: slice) -> Sparse:
        own = starts[segments.start : segments.stop + 1]
        words, own = tokens[own[0] : own[-1]], own - own[0]
        known = words != NO_WORD
        rows = (own - np.searchsorted(np.flatnonzero(~known), own)).astype(np.int32)
        counts = sparse.csr_array(
            (np.ones(rows[-1], np.float32), words[known], rows), (len(own) - 1, word_count)
        )
        # Turning it puts repeats side by side, which is much quicker than sorting each row.
        turned = counts.T.tocsr()
        turned.sum_duplicates()
        return turned

    total = len(starts) - 1
    parts = blocks(total, 1 + total * _TOKENS_AT_ONCE // (len(tokens) + 1)) or [slice(0, 0)]
    return sparse.hstack(in_parallel(counted, parts), format="csr")


def shared_ids(first: TokenisedCorpus, second: TokenisedCorpus) -> list[str]:
    return sorted(set(first.document_ids) & set(second.document_ids))


def aligned(first: TokenisedCorpus, second: TokenisedCorpus) -> tuple[TokenisedCorpus, TokenisedCorpus]:
    """The documents that both have, so that equal numbers are partners."""
    ids = shared_ids(first, second)
    return first.select(ids), second.select(ids)


def tokenise_corpus(
    language: str,
    documents: Sequence[Document],
    min_count: int | None,
    max_words: int,
    progress: Progress,
    choices: WritingChoices | None = None,
    *,
    for_phrases: bool = False,
    for_families: bool = False,
) -> TokenisedCorpus:
    """`for_phrases` keeps the `wording`, and `for_families` the text `with_rare` forms."""
    texts = texts_by_id(documents)
    writing = learn_writing(language, texts, choices)
    wording, starts, document_sentences = running_words(texts, writing, progress, for_phrases)
    spellings, written, _ = wording
    keys, key_of = _numbered(writing.keys(spellings))
    openings, opening_of = _numbered(key[: STEM_LETTERS + 2] for key in keys)
    # Scripts without spaces have few endings and many words that sound alike, so each is its own stem.
    stems, stem_of = _numbered(
        letters[:STEM_LETTERS]
        + (f" {opening}" if opening >= FIRST_UNSPACED and UNSPACED_RUN.match(opening) else "")
        for letters, opening in zip(plain_letters(openings), openings, strict=True)
    )

    uses = tally(written, len(spellings))
    uses[[spelling.isdecimal() for spelling in spellings]] = 0
    # A capital that opens a sentence says little about how the word is spelled.
    votes = uses - 0.9 * np.bincount(written[starts[:-1]], minlength=len(spellings))
    # Nor does a long word in capitals, if it is also seen otherwise.
    votes[[spelling.isupper() and len(spelling) > 3 for spelling in spellings]] *= 0.1
    by_votes = np.lexsort((-votes, key_of))
    commonest = by_votes[np.searchsorted(key_of[by_votes], np.arange(len(keys)))]
    counts = np.bincount(key_of, uses, len(keys)).astype(np.int64)
    forms = np.array(spellings, object)[commonest].tolist()

    def headwords(least: int | None, most: int) -> tuple[Vocabulary, Ints]:
        vocabulary, kept = choose_headwords(writing, keys, forms, counts, least, most)
        word_of = np.full(len(keys), NO_WORD, np.int32)
        word_of[kept] = np.arange(len(kept))
        return vocabulary, word_of[key_of][written]

    vocabulary, tokens = headwords(min_count, max_words)
    side = TokenisedCorpus(
        vocabulary=vocabulary,
        document_ids=sorted(document.id for document in documents),
        tokens=tokens,
        sentence_starts=starts,
        document_sentences=document_sentences,
        stem_tokens=stem_of[opening_of][key_of][written],
        stem_names=[stem.partition(" ")[0] for stem in stems],
        wording=wording if for_phrases else None,
    )
    if not for_families:
        return side
    if len(vocabulary) < min(FAMILY_FORMS, int(np.count_nonzero(counts))):
        vocabulary, tokens = headwords(1, FAMILY_FORMS)
    return replace(side, with_rare=replace(side, vocabulary=vocabulary, tokens=tokens))


def _numbered(strings: Iterable[str]) -> tuple[list[str], Ints]:
    """The distinct strings, and the place of each string among them."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    places = np.fromiter(map(numbers.__getitem__, yielding(strings)), np.int32)
    return list(numbers), places


def _by_key(words: Ints, keys: list[str]) -> Ints:
    """One initial at a time, since sorting all at once would hold up the window."""
    by_initial = defaultdict(list)
    for word in words.tolist():
        by_initial[keys[word][0]].append(word)
    sorted_parts = (sorted(by_initial[initial], key=keys.__getitem__) for initial in sorted(by_initial))
    return np.fromiter(chain.from_iterable(sorted_parts), np.int64, len(words))


def choose_headwords(
    writing: WritingSystem,
    keys: list[str],
    forms: list[str],
    counts: Ints,
    min_count: int | None,
    max_words: int,
) -> tuple[Vocabulary, Ints]:
    """Those that are used often enough, and the place of each among the words given."""
    if min_count is None:
        enough = (
            n for n in range(USUAL_MIN_COUNT, 2, -1) if np.count_nonzero(counts >= n) >= ENOUGH_HEADWORDS
        )
        min_count = next(enough, 2)
    frequent = np.flatnonzero((counts >= min_count) & np.fromiter(map(bool, keys), bool, len(keys)))
    least = np.sort(counts[frequent])[-max_words:].min(initial=counts.max(initial=0))
    alphabetical = _by_key(frequent[counts[frequent] >= least], keys)
    kept = alphabetical[np.argsort(-counts[alphabetical], kind="stable")][:max_words]
    vocabulary = Vocabulary(
        language=writing.language,
        keys=[keys[number] for number in kept.tolist()],
        forms=[forms[number].replace("\u00ad", "") for number in kept.tolist()],
        counts=counts[kept],
        groups=np.arange(len(kept), dtype=np.int32),
        running_words=int(counts.sum()),
        min_count=min_count,
        left_out_rare=int(np.count_nonzero(counts)) - len(frequent),
        left_out_over_limit=len(frequent) - len(kept),
        cut_by=writing,
    )
    return vocabulary, kept
