"""Altering a LIFT sense where it differs from the lexicon's, and nowhere else."""

import re

from lexitool.formats.dictionary.columns import is_own_column
from lexitool.formats.dictionary.file_entries import (
    FileExample,
    FileSense,
    Gloss,
    Reading,
    credited,
    differences,
    is_gloss,
    items,
    revised_items,
    uncredited,
)
from lexitool.formats.dictionary.lift.elements import (
    add,
    best_form,
    child,
    form_in,
    general_note,
    named,
    named_markup,
    put_form,
    put_named,
    put_text,
    remove,
    remove_form,
    set_attribute,
    set_words,
    words,
)
from lexitool.formats.dictionary.lift.entries import DOMAINS, translation_form
from lexitool.formats.xml import Element, escaped
from lexitool.lexicon.entries import Status
from lexitool.lexicon.ids import spelling

# FieldWorks's list of semantic domains is numbered. Any other name would be added to that list.
_NUMBERED_DOMAIN = re.compile(r"[0-9](?:\.[0-9]+)* ")


def gloss_markup(tag: str, gloss: Gloss) -> str:
    facts = f'<annotation name="status" value="{gloss.status}"/>'
    if gloss.probability is not None:
        facts += f'<annotation name="probability" value="{gloss.probability:.6f}"/>'
    if gloss.confidence is not None:
        facts += f'<annotation name="confidence" value="{gloss.confidence:.4f}"/>'
    if gloss.status is not Status.SUGGESTED:
        facts += "".join(named_markup("annotation", *fact) for fact in _facts(gloss).items())
    return f'<gloss lang="{escaped(tag)}"><text>{escaped(gloss.text)}</text>{facts}</gloss>'


def edit_sense(before: FileSense, after: FileSense, reading: Reading) -> None:
    element = before.place
    if after.part_of_speech != before.part_of_speech:
        if (grammar := child(element, "grammatical-info")) is None:
            grammar = add(element, "<grammatical-info/>")
        set_attribute(grammar, "value", after.part_of_speech)
        if not after.part_of_speech:
            remove(grammar)
    _edit_meaning(before, after, reading)
    if set(after.notes) != set(before.notes):
        _edit_note(element, before.notes, after.notes, reading.meanings)
    if after.gender != before.gender:
        put_named(element, "trait", "gender", after.gender)
    if after.usage != before.usage:
        for usage in _keep_traits(element, ("usage-type",), after.usage):
            add(element, named_markup("trait", "usage-type", usage))
    if after.domain != before.domain:
        for domain in _keep_traits(element, DOMAINS, after.domain):
            add(element, named_markup("trait", DOMAINS[0 if _NUMBERED_DOMAIN.match(domain) else -1], domain))


def edit_example(before: FileExample, after: FileExample, reading: Reading, credit: str) -> None:
    element = before.place
    if after.text != before.text:
        put_text(element, element, "", best_form(element, reading.headwords), reading.headwords, after.text)
    if after.translation != before.translation:
        parts = element.iterchildren("translation")
        free = next((part for part in parts if part.get("type", "free").lower().startswith("free")), None)
        form = translation_form(element, reading.meanings)
        put_text(element, free, "<translation/>", form, reading.meanings, after.translation)
    if after.source not in (before.source, uncredited(before.source)):
        source = credited(after.source, "" if before.source else credit)
        set_attribute(element, "source", source)
        # FieldWorks repeats the source in a note.
        for note in element.iterchildren("note"):
            form = best_form(note, reading.meanings)
            if note.get("type") == "reference" and form is not None and words(form) == before.source:
                put_text(element, note, "", form, "", source)


def _facts(gloss: Gloss) -> dict[str, str]:
    facts = {
        "note": gloss.note,
        "translation_gender": gloss.gender,
        "fixed_share": "" if gloss.share is None else repr(gloss.share),
        **{
            f"{name} (imported)" if is_own_column(name) else name: text for name, text in gloss.fields.items()
        },
    }
    return {name: value for name, value in facts.items() if value}


def _edit_meaning(before: FileSense, after: FileSense, reading: Reading) -> None:
    element, tag = before.place, reading.meanings
    homes = {gloss.place.getparent().tag for gloss in before.glosses.values()}
    defined = (before.definition, before.definition_language)
    redefined = defined != (after.definition, after.definition_language if after.definition else "")
    if homes <= {"definition"} and reading.defining and "" in (defined[0], *homes) and not after.definition:
        texts = [gloss.text for gloss in after.glosses.values()]
        if items("; ".join(texts)) == texts and is_gloss("; ".join(texts)):
            _edit_listed(before, after, tag)
            return
    if homes - {"sense", "subsense"} and (redefined or before.glosses.keys() != after.glosses.keys()):
        # They were read from the definition or from reversals, and now need glosses of their own.
        for gloss in list(before.glosses.values()):
            if gloss.place.getparent() is not None and spelling(gloss.text) not in after.glosses:
                put_text(
                    element,
                    None,
                    "",
                    gloss.place,
                    "",
                    revised_items(words(gloss.place), [spelling(gloss.text)], []),
                )
        before.glosses, homes = {}, set()
    if homes <= {"sense", "subsense"}:
        _edit_glosses(before, after, tag)
    if redefined:
        _edit_definition(before, after, tag)
    if redefined or (before.glosses and not after.glosses):
        # Or it might be read as WeSay's are.
        stood_alone = before.definition and not before.glosses and not reading.defining
        doubtful = after.definition and not after.glosses and not stood_alone
        if doubtful or not after.definition:
            put_named(element, "annotation", "definition", "yes" if doubtful else "")


def _edit_listed(before: FileSense, after: FileSense, tag: str) -> None:
    """WeSay shows a sense's definition as its meaning, so that is where the translations go."""
    if before.glosses.keys() != after.glosses.keys():
        definition = child(before.place, "definition")
        form = form_in(definition, tag)
        new = [gloss.text for name, gloss in after.glosses.items() if name not in before.glosses]
        kept = revised_items(words(form), [name for name in before.glosses if name not in after.glosses], new)
        put_text(before.place, definition, "<definition/>", form, tag, "; ".join(filter(None, (kept, *new))))


def _edit_glosses(before: FileSense, after: FileSense, tag: str) -> None:
    new = {gloss.text: gloss for name, gloss in after.glosses.items() if name not in before.glosses}
    gone = [name for name in before.glosses if name not in after.glosses]
    for name, gloss in before.glosses.items():
        if (now := after.glosses.get(name)) and (facts := list(differences(_facts(gloss), _facts(now)))):
            if spelling(words(gloss.place).strip()) != name:
                # It shares its element with others, and needs one of its own.
                gone.append(name)
                new[now.text] = now
            else:
                for fact, value in [("status", now.status.value), *facts]:
                    put_named(gloss.place, "annotation", fact, value or "")
    plain = [text for text, gloss in new.items() if not _facts(gloss) and items(text) == [text]]
    placed = set(plain)
    for element in [
        part for part in before.place.iterchildren("gloss") if gone and part.get("lang", "") == tag
    ]:
        text = words(element)
        if "status" in named(element, "annotation"):
            if spelling(text.strip()) in gone:
                remove(element)
        elif not set(map(spelling, items(text))).isdisjoint(gone):
            if text := revised_items(text, gone, plain):
                set_words(element, text)
            else:
                remove(element)
    for text, gloss in new.items():
        if text in plain or text not in placed:
            add(before.place, gloss_markup(tag, gloss))


def _edit_definition(before: FileSense, after: FileSense, tag: str) -> None:
    element, language = before.place, after.definition_language or tag
    definition = child(element, "definition")
    form = form_in(definition, before.definition_language or tag) if before.definition else None
    if after.definition:
        # One that is rewritten in another language is a translation of it, and both stay.
        if form is not None and after.definition == before.definition and form.get("lang") != language:
            remove(form)
        put_form(
            add(element, "<definition/>") if definition is None else definition, language, after.definition
        )
    elif form is not None:
        remove_form(form)


def _edit_note(element: Element, before: list[str], after: list[str], tag: str) -> None:
    """Other programs show no annotation, so notes on translations are also lines of the sense's note."""
    note = general_note(element)
    form = form_in(note, tag)
    text = f"\n{words(form)}\n"
    for old in before:
        text = text.replace(f"\n{old}\n", "\n", 1)
    lines = [text[1:-1], *(new for new in after if f"\n{new}\n" not in text)]
    if (text := "\n".join(filter(None, lines))) != words(form):
        put_text(element, note, "<note/>", form, tag, text)


def _keep_traits(element: Element, names: tuple[str, ...], text: str) -> list[str]:
    """Remove those that this list no longer has. Gives the items that have no trait yet."""
    wanted = items(text)
    for trait in [trait for trait in element.iterchildren("trait") if trait.get("name") in names]:
        own = items(trait.get("value", ""))
        if set(own) <= set(items(text)):
            wanted = [item for item in wanted if item not in own]
        else:
            remove(trait)
    return wanted
