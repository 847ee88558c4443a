"""One key for all the ways of typing a word."""

import unicodedata
from collections.abc import Sequence

import regex

from lexitool.text.signs import usual_shapes

_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufeff\u0640"
_SAME_LETTER = (
    dict.fromkeys(_INVISIBLE, "")
    | {chillu: letter + "\u0d4d" for chillu, letter in zip("ൺൻർൽൾൿ", "ണനരലളക", strict=True)}
    | {"ৎ": "ত\u09cd", "ॲ": "अ\u0945", "ς": "σ", "ی": "ي", "ک": "ك", "’": "'", "ʼ": "'"}
)
_OTHER_LETTER = regex.compile(f"[{''.join(_SAME_LETTER)}]")
# The joiner makes Marathi's eyelash ra, which tells words apart, so it must not simply be dropped.
_EYELASH_RA = regex.compile("र\u094d\u200d(?=[यह])")
_VOWEL_MARKS = "\u064b-\u0652\u0670"
# Arabic vowel marks and Cyrillic stress. Each pattern here begins with its rare character, for speed.
OPTIONAL_MARKS = regex.compile(
    f"[{_VOWEL_MARKS}\u0301](?:(?<!\u0301)|(?<=[аеиоуыэюяіє][{_VOWEL_MARKS}]*\u0308?.)\u0301*+)"
)
_REDUNDANT_MARKS = regex.compile(
    "[\u0307\u0d4d\u0d46](?:"
    "(?<=i\u0307)\u0307*+"  # left by lowering Turkish İ
    "|(?<=\u0d4d\u0d4d)"  # left by spelling out the chillu of Malayalam nta
    "|(?<=\u0d46)\u0d46*+(?=\u0d57))"  # the older form of Malayalam au
)
# Ligatures, wide letters and the like. Raised and lowered letters are not among them: tʰa is not tha.
_PRESENTATION_FORM = regex.compile(r"[^\p{dt=None}\p{dt=Canonical}\p{dt=Super}\p{dt=Sub}]")
_UNDOTTED_CAPITAL = regex.compile(r"I(?!\p{M})")
_MOST_MARKS = 30
_MARK = r"[[\p{M}\uff9e\uff9f]--\u034f]"
_PILE_OF_MARKS = regex.compile(rf"(?V1){_MARK}{{{_MOST_MARKS}}}(?={_MARK})")


def normalised(form: str, text: str) -> str:
    """Unicode normalisation in linear time: it sorts a letter's marks, so a pile is parted as in UAX 15."""
    if len(text) > _MOST_MARKS:
        text = _PILE_OF_MARKS.sub("\\g<0>\u034f", text)
    return unicodedata.normalize(form, text)  # type: ignore[arg-type]


def folded(text: str, *, dotless_i: bool = False, keep_marks: bool = False) -> str:
    """The text without the differences that never tell words apart. White space is left as it is.

    Lowering, unlike case folding, keeps German Maße apart from Masse.
    """
    if text.isascii():
        text = usual_shapes(text)
    else:
        text = _PRESENTATION_FORM.sub(lambda form: unicodedata.normalize("NFKD", form[0]), usual_shapes(text))
        text = usual_shapes(normalised("NFD", _EYELASH_RA.sub("ऱ\u094d", text)))
    return _small_letters(_UNDOTTED_CAPITAL.sub("ı", text) if dotless_i else text, keep_marks)


def general_key(text: str) -> str:
    """`WritingSystem.key` for a word whose language is not known."""
    return " ".join(folded(text).split())


def word_key(text: str) -> str:
    """A looser key, for names and for searching, that also folds raised letters. Format 1 stored these."""
    return " ".join(_loosened(text).split())


def word_keys(words: Sequence[str]) -> list[str]:
    """The `word_key` of each of many words, several times quicker than one by one."""
    lines = _loosened("".join([word.replace("\n", " ") + "\n" for word in words]))
    return [" ".join(line.split()) for line in lines.split("\n")[:-1]]


def _loosened(text: str) -> str:
    if not text.isascii():
        text = normalised("NFKD", _EYELASH_RA.sub("ऱ\u094d", text))
    return _small_letters(text, keep_marks=False)


def _small_letters(text: str, keep_marks: bool) -> str:
    if text.isascii():
        return text.lower()
    text = normalised("NFD", _OTHER_LETTER.sub(lambda letter: _SAME_LETTER[letter[0]], text.lower()))
    if not keep_marks:
        text = OPTIONAL_MARKS.sub("", text)
    return unicodedata.normalize("NFC", _REDUNDANT_MARKS.sub("", text))
