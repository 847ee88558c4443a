"""Keeping a deleted text from being replaced by one that the entry had never shown.

Where a text is missing, another is read in its place: a definition, note or field in another language, a
reversal for a gloss, a second pronunciation. Nobody has seen those, so they stay in the file, with a mark.
"""

from collections.abc import Callable

from lexitool.formats.dictionary.file_entries import FileEntry, Reading, reading_of
from lexitool.formats.dictionary.lift.elements import UNSHOWN, best_form, child, put_named, words
from lexitool.formats.dictionary.lift.entries import read_entry, read_original, translation_form
from lexitool.formats.xml import Element, markup, parse_element
from lexitool.lexicon.entries import Entry, Original
from lexitool.lexicon.ids import spelling

_HOLDERS = ("definition", "note", "field", "example", "translation", "pronunciation", "reversal", "variant")


def spare_forms(entry: FileEntry, reading: Reading) -> dict[Element, str]:
    """Those that are not shown, with their words."""
    shown = _shown_forms(entry, reading)
    return {form: words(form) for form in entry.places["entry", ""].iter("form") if form not in shown}


def hold_back(element: Element, reading: Reading, was_spare: Callable[[Element], bool]) -> FileEntry:
    """Mark the spare forms that would now be shown. Gives the entry as it then reads."""
    while True:
        entry = read_entry(element, reading)
        shown = _shown_forms(entry, reading)
        stand_ins = [form for form in shown if form.getparent().tag in _HOLDERS and was_spare(form)]
        if not stand_ins:
            return entry
        for form in stand_ins:
            put_named(form, "annotation", UNSHOWN, "yes")


def following(base: Original, newer: FileEntry, mine: Entry) -> FileEntry:
    """Other programs drop the marks, so a newer export is given them again."""
    earlier, reading = read_original(base), reading_of(base)
    spare = set(map(_identity, spare_forms(earlier, reading))) - set(
        map(_identity, _shown_forms(earlier, reading))
    )

    def was_spare(form: Element) -> bool:
        # Whoever deleted the first of two pronunciations there saw the second, and kept it.
        kept = form.getparent().tag == "pronunciation" and mine.pronunciation
        return not kept and _identity(form) in spare

    entry = hold_back(element := parse_element(newer.text), reading, was_spare)
    entry.text, entry.key, entry.links = markup(element), newer.key, newer.links
    return entry.without_places()


def _shown_forms(entry: FileEntry, reading: Reading) -> set[Element]:
    places = [*entry.places.values()]
    for sense in entry.senses:
        places += [gloss.place for gloss in sense.glosses.values()]
        places.append(best_form(child(sense.place, "definition"), reading.meanings))
        for example in sense.examples:
            places.append(best_form(example.place, reading.headwords))
            places.append(translation_form(example.place, reading.meanings))
    return {place for place in places if place is not None and place.tag == "form"}


def _identity(form: Element) -> tuple[str, ...]:
    holder = form.getparent()
    sense = next((sense.get("id", "") for sense in form.iterancestors("sense", "subsense")), "")
    return sense, holder.tag, holder.get("type", ""), form.get("lang", ""), spelling(words(form))
