"""Opening a LIFT file, with the file of ranges that may be beside it."""

import re
from collections import Counter
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from lexitool.errors import InputError
from lexitool.files import explaining
from lexitool.formats.dictionary.file_entries import FileEntry, Reading
from lexitool.formats.dictionary.guids import SUGGESTIONS
from lexitool.formats.dictionary.lexicon_files import LexiconFile, is_defining
from lexitool.formats.dictionary.lift.elements import child, named, remove, words, written_forms
from lexitool.formats.dictionary.lift.entries import read_entry, read_original
from lexitool.formats.dictionary.lift.stand_ins import following
from lexitool.formats.dictionary.lift.writing import KIND
from lexitool.formats.dictionary.outgoing import FRAME, RANGES
from lexitool.formats.xml import Element, markup, parse_element, read_root
from lexitool.lexicon.ids import derived_id
from lexitool.progress import Progress

MAX_BYTES = 2**29


def open_lift(path: Path, progress: Progress) -> LexiconFile:
    root = _read(path)
    if root.tag != "lift" or not (elements := list(root.iterchildren("entry"))):
        raise InputError(f"{path} has no LIFT entries in it.")
    headwords, glossed, defined = Counter[str](), Counter[str](), Counter[str]()
    kept, suggestions = [], 0
    for element in progress.each(elements):
        dropped = _drop_suggestions(element)
        suggestions += dropped
        for part in element.iterchildren("lexical-unit", "citation"):
            headwords.update(form.get("lang", "") for form in written_forms(part))
        for sense in element.iter("sense", "subsense"):
            tags = {gloss.get("lang", "") for gloss in sense.iterchildren("gloss") if words(gloss).strip()}
            glossed.update(tags)
            for part in sense.iterchildren("definition", "reversal"):
                others = {form.get("lang", "") for form in written_forms(part)} - tags
                (defined if part.tag == "definition" else glossed).update(others)
        if not dropped or any(part.tag not in ("lexical-unit", "trait") for part in element):
            kept.append(markup(element))
        # Or lxml would free the whole file in one call, and hold up every other thread meanwhile.
        element.clear()
    wesay = re.search("(?i)wesay|DictionaryServices", root.get("producer", ""))
    counted = "Glosses that are only suggestions, and are not accepted by importing: {:,}."
    return LexiconFile(
        path,
        KIND,
        {tag: tag for tag, _ in headwords.most_common()},
        {tag: tag for tag, _ in (glossed + defined).most_common()},
        frozenset(tag for tag, count in defined.items() if wesay or is_defining(glossed[tag], count)),
        _surroundings(path, root),
        partial(_entries, kept),
        partial(read_original, annotations=False),
        _same,
        (counted.format(suggestions),) if suggestions else (),
        following,
    )


def _read(path: Path) -> Element:
    with explaining("read", path):
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is too large: the limit is 512 MB.")
    return read_root(path)


def _entries(texts: list[str], reading: Reading, progress: Progress) -> list[FileEntry]:
    entries = []
    for text in progress.each(texts):
        entries.append(read_entry(parse_element(text), reading).without_places())
        entries[-1].text = text
    return entries


def _drop_suggestions(entry: Element) -> int:
    """Unless someone has worked on their sense. Other programs keep only its id and its status."""
    for sense in entry.iterchildren("sense"):
        if named(sense, "trait").get("status") != "Tentative":
            continue
        own = derived_id(entry.get("guid", "").lower() or entry.get("id", ""), SUGGESTIONS)
        if sense.get("id") == own and all(
            part.tag in ("gloss", "trait", "grammatical-info") for part in sense
        ):
            remove(sense)
            return len(sense.findall("gloss"))
    return 0


def _surroundings(path: Path, root: Element) -> dict[str, str]:
    frame = etree.Element("lift", root.attrib, root.nsmap)
    frame.text = "\n"
    # Not the comments, which stood beside entries.
    frame.extend(parse_element(markup(part)) for part in root.iterchildren("*") if part.tag != "entry")
    header = child(frame, "header")
    if (
        root.get("producer", "").startswith("Lexitool")
        and (credit := child(header, "description")) is not None
    ):
        # SIL's parser stops at the credit that release 0.1.0 put there.
        credit.addprevious(etree.Comment(f" {words(child(credit, 'form')).replace('--', '–')} "))
        remove(credit)
    found = {FRAME: markup(frame)} if len(frame) or frame.get("version") not in (None, "0.13") else {}
    # Only beside the file: the header gives a path on the computer where it was exported.
    names = [re.split(r"[/\\]", unquote(part.get("href", "")))[-1] for part in frame.iter("range")]
    for name in dict.fromkeys([f"{path.name}-ranges", *names]):
        with explaining("read", path.parent / name):
            there = name.lower().endswith(".lift-ranges") and re.fullmatch(r"[^:\0]{1,200}", name)
            if there and (path.parent / name).is_file():
                return found | {RANGES: markup(_read(path.parent / name))}
    return found


def _same(first: str, second: str) -> bool:
    def contents(text: str) -> list[object]:
        return [
            (part.tag, dict(part.attrib), len(part), part.text if part.tag in ("text", "span") else "")
            + ((part.tail,) if part.tag == "span" else ())
            for part in parse_element(text).iter("*")
        ]

    return first == second or contents(first) == contents(second)
