"""What a project's own entries show of dictionary forms."""

from lexitool.lexicon.entries import Entry, Languages
from lexitool.lexicon.lexicon import Lexicon
from lexitool.project.file import Project
from lexitool.records.settings import ENTRIES, Settings
from lexitool.records.teaching import Teaching
from lexitool.services.lexicon.store import LexiconStore


def teaching_of(project: Project, settings: Settings) -> dict[str, Teaching]:
    """By language, from both directions. Bulk decisions only echo a run, so they teach nothing."""
    if settings.headwords != ENTRIES:
        return {}
    lexicon, directions = (
        LexiconStore(project).lexicon,
        ((settings.source, settings.target), (settings.target, settings.source)),
    )
    return {languages[0]: _teaching(lexicon, languages) for languages in directions}


def _teaching(lexicon: Lexicon, languages: Languages) -> Teaching:
    entries = [entry for entry in lexicon.entries(languages) if _is_chosen(entry)]
    corrections = {form.text: entry.headword for entry in entries for form in entry.forms}
    corrections |= {entry.word: entry.headword for entry in entries if entry.word != entry.headword}
    corrections |= {entry.headword: entry.dictionary_form for entry in entries if entry.dictionary_form}
    known = [entry.headword for entry in entries if not entry.dictionary_form]
    for entry in lexicon.entries((languages[1], languages[0])):
        known += [made.text for made in entry.kept if not made.bulk and made.text not in corrections]
    return Teaching(list(dict.fromkeys(known)), corrections)


def _is_chosen(entry: Entry) -> bool:
    return bool(entry.is_described or entry.dictionary_form or any(not made.bulk for made in entry.kept))
