"""Showing how a language's words will be cut, and changing its writing system."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from lexitool.progress import Progress
from lexitool.project.documents import load_corpus
from lexitool.project.file import Project
from lexitool.project.writing_systems import set_writing_choices, writing_choices
from lexitool.records.corpus import texts_by_id
from lexitool.services.corpus.contents import note_change
from lexitool.text import signs
from lexitool.text.keys import OPTIONAL_MARKS, normalised
from lexitool.text.learning import learn_writing, sample
from lexitool.text.segmenting import UNSPACED_RUN
from lexitool.text.word_rules import LETTERS, LONGEST_WORD, any_sign, signs_between
from lexitool.text.writing_system import WritingChoices, WritingSystem

COMMON_WORDS, EXAMPLES = 40, 3
_READ = 200_000
_AROUND_WORDS = '.,;:!?()[]«»"“”„…।،؛؟።།'
SIGN_NAMES = {
    signs.APOSTROPHE: "Apostrophe",
    signs.DOUBLE_APOSTROPHE: "Double apostrophe",
    signs.HYPHEN: "Hyphen",
    signs.COLON: "Colon",
    signs.MIDDLE_DOT: "Middle dot",
    signs.DIGIT: "Digits",
    signs.RAISED_DIGIT: "Raised digits",
    signs.UNDERSCORE: "Underscore",
    signs.TSHEG: "Tsheg",
    signs.OPTIONAL_MARK: "Vowel or stress marks",
}


@dataclass(frozen=True)
class DoubtfulSign:
    sign: str
    # What the corpus shows, whatever was chosen. None if it is a letter at the edges of words only.
    seems_letter: bool | None
    # Text as it is written, and the words that it will count towards.
    examples: list[tuple[str, list[str]]]


@dataclass(frozen=True)
class WritingPreview:
    writing: WritingSystem
    commonest: list[str]
    signs: list[DoubtfulSign]


def preview_writing(
    language: str, texts: Sequence[str], choices: WritingChoices, progress: Progress
) -> WritingPreview:
    """What a run on these texts, in order of id, would make of them."""
    writing = unaided = learn_writing(language, texts, choices)
    if chosen := choices.letters + choices.not_letters:
        unaided = learn_writing(language, texts)
    progress.update(0.5)
    pieces = Counter(sample(texts, _READ).split())
    spellings: Counter[str] = Counter()
    holding: dict[str, Counter[str]] = defaultdict(Counter)
    for piece in progress.part(0.5, 1).each(list(pieces)):
        for word in writing.words(piece):
            spellings[word] += pieces[piece]
        if len(piece) <= LONGEST_WORD // 4 and not (UNSPACED_RUN.search(piece) and not writing.rules.split):
            for sign in _signs_of_words(piece, unaided, chosen):
                holding[sign][piece.strip(_AROUND_WORDS.replace(sign, ""))] += pieces[piece]
    commonest: dict[str, str] = {}
    for word, _ in spellings.most_common(2 * COMMON_WORDS):
        commonest.setdefault(writing.key(word), word)
    doubtful = [
        DoubtfulSign(
            sign,
            _is_letter(sign, unaided),
            [(piece, _counted_as(piece, sign, writing)) for piece, _ in holding[sign].most_common(EXAMPLES)],
        )
        for sign in sorted({*holding, *chosen}, key=lambda sign: (-holding[sign].total(), sign))
        if sign in chosen or sum(count > 1 for count in holding[sign].values()) >= _fewest(sign, unaided)
    ]
    return WritingPreview(writing, list(commonest.values())[:COMMON_WORDS], doubtful)


def stored_texts(project: Project, language: str, progress: Progress) -> list[str]:
    return texts_by_id(load_corpus(project, [language], progress).documents[language])


def choose_writing(project: Project, language: str, choices: WritingChoices) -> None:
    with project.transaction():
        before = writing_choices(project, language)
        set_writing_choices(project, language, choices)
        if (before.letters, before.not_letters) != (choices.letters, choices.not_letters):
            note_change(project)


def _signs_of_words(piece: str, unaided: WritingSystem, others: str) -> set[str]:
    """Those between its letters, and those at its edges that the corpus shows to be letters."""
    found = set(signs.OPTIONAL_MARK if OPTIONAL_MARKS.search(normalised("NFD", piece)) else "")
    if (has_sign := any_sign(others).search)(piece):
        gaps = LETTERS.split(piece)[1:-1]
        for word in unaided.words(piece):
            gaps += LETTERS.split(word)
        found.update(sign for gap in gaps for sign in signs_between(gap) if has_sign(sign))
    return found


def _is_letter(sign: str, writing: WritingSystem) -> bool | None:
    rules = writing.rules
    if sign == signs.OPTIONAL_MARK:
        return rules.keep_marks
    return sign in rules.inside or (None if sign in rules.leading + rules.trailing else False)


def _fewest(sign: str, unaided: WritingSystem) -> int:
    """How many recurring words must hold a sign for it to be worth asking about."""
    return 4 if sign not in signs.APOSTROPHE + signs.HYPHEN and _is_letter(sign, unaided) is False else 1


def _counted_as(piece: str, sign: str, writing: WritingSystem) -> list[str]:
    dropped = sign == signs.OPTIONAL_MARK and not writing.rules.keep_marks
    return writing.phrase_keys(piece) if dropped else writing.words(piece)
