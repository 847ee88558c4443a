"""What a merge does with writing systems, function words and corrections of document pairs.

These have no history, so nobody can tell which of two is the later. A merge therefore takes only those that
have not been set in this copy, and lists the others.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

from lexitool.project import documents, partners
from lexitool.project.file import Project
from lexitool.project.writing_systems import chosen_languages, writing_choices
from lexitool.records.partners import Correction, Named
from lexitool.services.corpus.contents import note_change
from lexitool.services.corpus.writing import SIGN_NAMES, choose_writing
from lexitool.text.languages import language_name

# Its kind and its language; then the sign, or the document and the language and name of the other one.
Key = tuple[str, ...]
# These are stored with a merge, for Undo, and so never change.
_SIGN, _ALPHABET, _FONT, _DIRECTION = "sign", "alphabet", "font", "direction"
_FUNCTION_WORDS, _PARTNERS = "function words", "partners"
_LABELS = {
    _ALPHABET: "Alphabet",
    _FONT: "Font",
    _DIRECTION: "Direction",
    _FUNCTION_WORDS: "Function words",
    _PARTNERS: "Pair of documents",
}
_VALUES: dict[str, dict[Any, str]] = {
    _SIGN: {True: "A letter", False: "Not a letter"},
    _DIRECTION: {"ltr": "Left to right", "rtl": "Right to left"},
    _PARTNERS: {True: "Partners", False: "Not partners"},
}


class Fate(Enum):
    TAKEN = auto()
    OWN_STAYS = auto()
    NO_DOCUMENT = auto()


_FATES = {
    Fate.TAKEN: "As in the copy",
    Fate.OWN_STAYS: "Yours stays",
    Fate.NO_DOCUMENT: "Not taken: you lack a document",
}


class SettingDifference(NamedTuple):
    key: Key
    # None where it has not been set.
    own: Any
    theirs: Any
    fate: Fate

    @property
    def cells(self) -> list[str]:
        """What it is of, what it is, its two values, and what the merge does."""
        kind, language, *rest = self.key
        subject = " – ".join(rest[::2]) if kind == _PARTNERS else language_name(language)
        about = SIGN_NAMES.get(rest[0], rest[0]) if kind == _SIGN else _LABELS[kind]
        taken = self.own is None and self.fate is Fate.OWN_STAYS
        own = "Another partner" if taken else self._said(self.own, self.theirs)
        return [subject, about, own, self._said(self.theirs, self.own), _FATES[self.fate]]

    def _said(self, value: Any, other: Any) -> str:
        if value is None:
            return "Not set"
        if self.key[0] == _FUNCTION_WORDS and value and other:
            # Two long lists look alike.
            only = sorted(set(value) - set(other))
            return f"Only this list has: {' '.join(only)}" if only else "Has nothing more"
        if isinstance(value, list):
            return " ".join(value) or "None"
        return _VALUES.get(self.key[0], {}).get(value, str(value))


def compare_settings(project: Project, copy: Project) -> list[SettingDifference]:
    """Each one that is set in the copy, and not alike here. Those that will not be taken come first."""
    own, theirs, found = _settings(project), _language_settings(copy), []
    corrections = partners.list_corrections(copy)
    names = partners.names_for(project, copy) if corrections else {}
    for first, second, said in reversed(corrections):
        if first in names and second in names:
            theirs[_pair_key(names[first], names[second])] = said
        else:
            found.append(SettingDifference(_pair_key(first, second), None, said, Fate.NO_DOCUMENT))
    free = _free(own, theirs)
    for key, value in theirs.items():
        if own.get(key) != value:
            fate = Fate.TAKEN if key in free else Fate.OWN_STAYS
            found.append(SettingDifference(key, own.get(key), value, fate))
    return sorted(found, key=lambda difference: difference.fate is Fate.TAKEN)


def take_settings(project: Project, settings: Iterable[Sequence[Any]]) -> None:
    """Each is a key and a value. One that has been set here in the meantime stays."""
    _put(project, _free(_settings(project), {tuple(key): value for key, value in settings}))


def give_settings_back(project: Project, settings: Iterable[Sequence[Any]]) -> None:
    """Undoes `take_settings`, but for those that have been changed here since."""
    own = _settings(project)
    _put(project, {tuple(key): None for key, value in settings if own.get(tuple(key)) == value})


def _settings(project: Project) -> dict[Key, Any]:
    pairs = {_pair_key(first, second): said for first, second, said in partners.list_corrections(project)}
    return _language_settings(project) | pairs


def _language_settings(project: Project) -> dict[Key, Any]:
    found: dict[Key, Any] = {}
    for language in chosen_languages(project):
        chosen = writing_choices(project, language)
        named = {_ALPHABET: list(chosen.alphabet), _FONT: chosen.font, _DIRECTION: chosen.direction}
        found |= {(kind, language): value for kind, value in named.items() if value}
        found |= {
            (_SIGN, language, sign): sign in chosen.letters for sign in chosen.letters + chosen.not_letters
        }
    for language in documents.function_word_languages(project):
        found[_FUNCTION_WORDS, language] = documents.edited_function_words(project, language)
    return found


def _pair_key(first: Named, second: Named) -> Key:
    return _PARTNERS, *min(first, second), *max(first, second)


def _free(own: Mapping[Key, Any], wanted: Mapping[Key, Any]) -> dict[Key, Any]:
    """Those that replace nothing. A new partner would replace any other that a document was given."""

    def places(key: Key, value: Any) -> set[Key]:
        return {key[1:4], (*key[3:], key[1])} if key[0] == _PARTNERS and value else set()

    filled = {place for key, value in own.items() for place in places(key, value)}
    return {key: value for key, value in wanted.items() if key not in own and not filled & places(key, value)}


def _put(project: Project, values: Mapping[Key, Any]) -> None:
    """None unsets one."""
    made, withdrawn = list[Correction](), list[Correction]()
    for (kind, language, *rest), value in values.items():
        if kind == _PARTNERS:
            pair = Named(language, rest[0]), Named(*rest[1:])
            (withdrawn if value is None else made).append(Correction(*pair, bool(value)))
        elif kind == _FUNCTION_WORDS:
            documents.set_function_words(project, language, value)
            note_change(project)
        elif kind == _SIGN:
            choose_writing(project, language, writing_choices(project, language).with_sign(rest[0], value))
        else:
            field: dict[str, Any] = {kind: tuple(value or ()) if kind == _ALPHABET else value or ""}
            choose_writing(project, language, replace(writing_choices(project, language), **field))
    if made or withdrawn:
        partners.add_corrections(project, made, withdrawn)
        note_change(project)
