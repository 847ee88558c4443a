"""The fonts in which a book's languages are printed, and what to say where one is missing."""

from collections import Counter
from dataclasses import astuple
from typing import NamedTuple
from unicodedata import category

from lexitool.formats.publish.book import Book
from lexitool.formats.publish.typesetter import survey_fonts
from lexitool.progress import Progress
from lexitool.text.fonts import chosen_font_is_missing, font_to_install, noto_family
from lexitool.text.icu import script_of
from lexitool.text.languages import language_name

# The last comes with Typst, so every computer has it.
_LATIN = ("Noto Serif", "Charis SIL", "Charis", "Libertinus Serif")
_LIKE_LATIN = ("Latin", "Greek", "Cyrillic")
_NO_SCRIPT = ("Common", "Inherited", "Unknown")
# What Linux, Windows and macOS have, where that is not named after the script as below.
_USUAL = {"Arabic": ("Noto Naskh Arabic", "Scheherazade New", "Amiri", "Times New Roman", "Geeza Pro")}
_NAMED_BY_SCRIPT = ("Noto Serif {}", "Kohinoor {}", "{} Sangam MN")
_SIZES = {"Arabic": 1.2, "Han": 1, "Hangul": 1}
_LETTERS_SHOWN = 8


class Typefaces(NamedTuple):
    # By language, the best first. Typst finds another for any letter that these lack.
    families: dict[str, list[str]]
    # The size of each language's type, which is larger for scripts of fine detail.
    sizes: dict[str, float]
    # The languages whose script has no italics, and marks above and below that need room between lines.
    upright: set[str]
    notices: list[str]
    # Whether so many letters would be boxes that the book is of no use.
    unreadable: bool


def choose_typefaces(book: Book, progress: Progress) -> Typefaces:
    used = _letters(book)
    letters = sorted(letter for letter in set().union(*used.values()) if _needs_glyph(letter))
    fonts, without_font = survey_fonts(letters, progress)
    installed, missing = {family.lower() for family in fonts}, set(without_font)
    scripts = {language: _scripts(counts) for language, counts in used.items()}
    everywhere = _scripts(sum(used.values(), Counter()))
    families, notices, unreadable = {}, [], False
    for language, counts in used.items():
        writing = book.writings.get(language)
        chosen = [writing.font] if writing and writing.font else []
        if writing and chosen and writing.font.lower() not in installed:
            notices.append(f"{chosen_font_is_missing(writing)} Another stands in for it.")
        order = [*scripts[language][: bool(language)], "Latin", *everywhere]
        wanted = [*chosen, *(family for script in order for family in _families(script))]
        families[language] = [family for family in dict.fromkeys(wanted) if family.lower() in installed]
        if boxes := [letter for letter, _ in counts.most_common() if letter in missing]:
            where = f"the {language_name(language)} text" if language else "the labels or the title page"
            notices.append(
                f"No font on this computer has these letters of {where}, so they print as boxes: "
                f"{' '.join(boxes[:_LETTERS_SHOWN])}. {font_to_install(boxes)}"
            )
            unreadable |= bool(language) and 2 * sum(map(counts.__getitem__, boxes)) > counts.total()
    main = {language: own[0] if own and language else "Latin" for language, own in scripts.items()}
    upright = {language for language, script in main.items() if script not in _LIKE_LATIN}
    sizes = {language: _SIZES.get(main[language], 1.08 if language in upright else 1) for language in main}
    return Typefaces(families, sizes, upright, notices, unreadable)


def _letters(book: Book) -> dict[str, Counter[str]]:
    """By language, which is empty for labels and the title page."""
    texts: dict[str, list[str]] = {part.language: [] for part in book.parts}
    texts[""] = [*astuple(book.front), *book.imprint]
    for article in book.articles():
        for paragraph in article.paragraphs:
            for piece in paragraph:
                texts.setdefault(piece.language, []).append(piece.text)
    return {language: Counter("".join(set(own))) for language, own in texts.items()}


def _needs_glyph(letter: str) -> bool:
    """Private letters count, since some small languages have a font of their own."""
    return category(letter) not in ("Cc", "Cf", "Cs", "Zs", "Zl", "Zp")


def _scripts(letters: Counter[str]) -> list[str]:
    counts: Counter[str] = Counter()
    for letter, count in letters.items():
        counts[script_of(letter)] += count
    return [script for script, _ in counts.most_common() if script not in _NO_SCRIPT]


def _families(script: str) -> tuple[str, ...]:
    if script in _LIKE_LATIN:
        return _LATIN
    serif, *others = (name.format(script) for name in _NAMED_BY_SCRIPT)
    return (serif, *_USUAL.get(script, ()), noto_family(script), *others, "Nirmala UI")
