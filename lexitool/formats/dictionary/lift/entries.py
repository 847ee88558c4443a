"""Reading one entry of a LIFT file. It need not be valid: FieldWorks's own exports are not."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from lexitool.formats.dictionary.columns import is_own_column, labelled_lines
from lexitool.formats.dictionary.file_entries import (
    STEM,
    VARIANT,
    FileEntry,
    FileExample,
    FileSense,
    Gloss,
    Link,
    Reading,
    is_gloss,
    items,
    listed,
    reading_of,
)
from lexitool.formats.dictionary.lift.elements import (
    UNSHOWN,
    best_form,
    child,
    general_note,
    named,
    remove,
    words,
    written_form_in,
    written_forms,
)
from lexitool.formats.xml import Element, parse_element
from lexitool.lexicon.entries import KEPT, Original, Status
from lexitool.lexicon.ids import is_word

DOMAINS = ("semantic-domain-ddp4", "SemanticDomainDdp4", "domain-type")
COMPONENT = "_component-lexeme"
# FieldWorks's name for a plain cross-reference, and WeSay's.
PLAIN_RELATIONS = ("Compare", "confer")
_UNPRINTED_FIELDS = ("import-residue",)


def read_original(original: Original, *, annotations: bool = True) -> FileEntry:
    """Annotations hold what only Lexitool has, and other programs drop them."""
    element = parse_element(original.text)
    for annotation in () if annotations else list(element.iter("annotation")):
        if annotation.get("name") not in ("definition", UNSHOWN):
            remove(annotation)
    return read_entry(element, reading_of(original)).bound(original)


def read_entry(element: Element, reading: Reading) -> FileEntry:
    senses = list(element.iter("sense", "subsense"))
    names = [element.get("id", ""), element.get("guid", ""), *(sense.get("id", "") for sense in senses)]
    entry = FileEntry(
        key=element.get("guid", "").lower() or element.get("id", ""),
        names=list(filter(None, names)),
        homograph=whole_number(element.get("order", "")),
        modified=_time(element.get("dateDeleted") or element.get("dateModified", "")),
        deleted=bool(element.get("dateDeleted")),
        places={("entry", ""): element},
    )
    if not entry.deleted and _read_headword(entry, element, reading.headwords):
        _read_texts(entry, element, reading)
        _read_annotations(entry, element)
        entry.senses = [_sense(sense, place, reading) for place, sense in enumerate(senses, 1)]
        entry.links = [_link(link) for part in (element, *senses) for link in part.iterchildren("relation")]
    return entry


def whole_number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 9 else 0


def _time(text: str) -> datetime | None:
    with suppress(ValueError):
        time = datetime.fromisoformat(text)
        return time if time.tzinfo else time.replace(tzinfo=UTC)
    return None


def _read_headword(entry: FileEntry, element: Element, tag: str) -> bool:
    """The citation form if there is one, and else the lexeme form."""
    forms = [
        form
        for name in ("citation", "lexical-unit")
        for form in written_forms(child(element, name))
        if is_word(words(form))
    ]
    if not forms:
        return False
    head = next((form for form in forms if form.get("lang", "") == tag), forms[0])
    entry.headword, entry.places["headword", ""] = words(head).strip(), head
    for form in forms:
        if form.get("lang") == head.get("lang"):
            _take_form(entry, form, STEM)
        elif (script := form.get("lang", "")) not in entry.scripts:
            entry.scripts[script], entry.places["scripts", script] = words(form), form
    return True


def _take_form(entry: FileEntry, form: Element | None, label: str) -> bool:
    text = words(form).strip()
    if taken := is_word(text) and text not in entry.forms and (text != entry.headword or label != STEM):
        entry.forms[text], entry.places["forms", text] = label, form
    return taken


def _read_texts(entry: FileEntry, element: Element, reading: Reading) -> None:
    spoken = (form for part in element.iterchildren("pronunciation") for form in written_forms(part))
    for name, form in (
        ("pronunciation", next(spoken, None)),
        ("note", best_form(general_note(element), reading.meanings)),
    ):
        setattr(entry, name, words(form))
        entry.places[name, ""] = form
    for field in element.iterchildren("field"):
        name, form = field.get("type") or field.get("tag", ""), best_form(field, reading.meanings)
        if form is None or not name or name in _UNPRINTED_FIELDS or name in entry.fields:
            continue
        # A field such as Plural.
        is_form = form.get("lang") == reading.headwords and is_form_of(entry.headword, words(form))
        if not (is_form and _take_form(entry, form, name)):
            entry.fields[name], entry.places["fields", name] = words(form), form
    for variant in element.iterchildren("variant"):
        traits = named(variant, "trait")
        # FieldWorks gives allomorphs a type, and does not print them.
        label = traits.get("paradigm") or ("" if "morph-type" in traits else VARIANT)
        _take_form(entry, written_form_in(variant, reading.headwords), label)


def is_form_of(headword: str, text: str) -> bool:
    return len(text.split()) <= len(headword.split())


def _read_annotations(entry: FileEntry, element: Element) -> None:
    """Release 0.1.0 had the dictionary form on each gloss."""
    for annotation in element.iter("annotation"):
        name, value, parent = annotation.get("name"), annotation.get("value", ""), annotation.getparent()
        if name == "dictionary_form":
            entry.dictionary_form = value
        elif parent is not element:
            continue
        elif name == "finished":
            entry.finished = value == "yes"
        elif name in ("forms", "other_scripts"):
            for label, text in labelled_lines(value)[:1]:
                if name == "forms" and is_word(text) and text not in entry.forms:
                    entry.forms[text], entry.places["forms", text] = label, annotation
                elif name == "other_scripts" and text and label not in entry.scripts:
                    entry.scripts[label], entry.places["scripts", label] = text, annotation


def _sense(element: Element, place: int, reading: Reading) -> FileSense:
    traits = [(trait.get("name"), trait.get("value", "")) for trait in element.iterchildren("trait")]
    single, grammar = dict(traits), child(element, "grammatical-info")
    definition = best_form(child(element, "definition"), reading.meanings)
    language = reading.meanings if definition is None else definition.get("lang", "")
    sense = FileSense(
        key=element.get("id", ""),
        number=whole_number(single.get("sense-number", str(place))),
        part_of_speech="" if grammar is None else grammar.get("value", ""),
        gender=single.get("gender", ""),
        definition=words(definition),
        definition_language="" if language == reading.meanings else language,
        domain=listed(value for name, value in traits if name in DOMAINS),
        usage=listed(value for name, value in traits if name == "usage-type"),
        examples=[
            example
            for example in (_example(part, reading) for part in element.iterchildren("example"))
            if (example.text + example.translation).strip()
        ],
        place=element,
    )
    for gloss in element.iterchildren("gloss"):
        if gloss.get("lang", "") == reading.meanings:
            sense.add(_glosses(gloss))
    if sense.glosses:
        return sense
    own = "definition" in named(element, "annotation") or sense.definition_language
    if reading.defining and sense.definition and not own and is_gloss(sense.definition):
        sense.add(Gloss(text, place=definition) for text in items(sense.definition))
        sense.definition = ""
    for reversal in () if sense.glosses else element.iterchildren("reversal"):
        form = written_form_in(reversal, reading.meanings)
        sense.add(Gloss(text, place=form) for text in items(words(form)))
    return sense


def _glosses(element: Element) -> Iterator[Gloss]:
    facts, text = named(element, "annotation"), words(element)
    if facts.get("status") not in tuple(Status):
        yield from (Gloss(item, place=element) for item in items(text))
    elif facts["status"] in KEPT and is_word(text):
        yield Gloss(
            text.strip(),
            Status(facts["status"]),
            facts.get("note", ""),
            facts.get("translation_gender", ""),
            _share(facts.get("fixed_share", "")),
            {
                base if is_own_column(base := name.removesuffix(" (imported)")) else name: value
                for name, value in facts.items()
                if value and not is_own_column(name)
            },
            _share(facts.get("probability", "")),
            place=element,
        )


def _share(text: str) -> float | None:
    with suppress(ValueError):
        return float(text) if 0 <= float(text) <= 1 else None
    return None


def translation_form(example: Element, tag: str) -> Element | None:
    """Only in this writing system, since an example's translation is printed as being in its language."""
    forms = (form for part in example.iterchildren("translation") for form in written_forms(part))
    return next((form for form in forms if form.get("lang", "") == tag), None)


def _example(element: Element, reading: Reading) -> FileExample:
    return FileExample(
        words(best_form(element, reading.headwords)),
        words(translation_form(element, reading.meanings)),
        element.get("source", ""),
        named(element, "trait").get("gloss", ""),
        place=element,
    )


def _link(element: Element) -> Link:
    name, relation, traits = element.get("ref", ""), element.get("type", ""), named(element, "trait")
    if relation == COMPONENT and "variant-type" not in traits:
        return Link(name, filed=True, place=element)
    if relation == COMPONENT:
        relation = traits["variant-type"] or VARIANT
    return Link(name, "" if relation in PLAIN_RELATIONS else relation, place=element)
