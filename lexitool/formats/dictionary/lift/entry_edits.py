"""Altering a LIFT entry where it differs from the lexicon's, and nowhere else."""

from collections.abc import Callable
from dataclasses import dataclass

from lexitool.formats.dictionary.columns import label_lines
from lexitool.formats.dictionary.file_entries import (
    STEM,
    VARIANT,
    FileEntry,
    FileExample,
    FileSense,
    Reading,
    differences,
    paired_senses,
)
from lexitool.formats.dictionary.lift.elements import (
    add,
    child,
    form_in,
    form_markup,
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
)
from lexitool.formats.dictionary.lift.entries import COMPONENT, PLAIN_RELATIONS, is_form_of
from lexitool.formats.dictionary.lift.sense_edits import edit_example, edit_sense
from lexitool.formats.xml import Element, escaped
from lexitool.lexicon.ids import spelling
from lexitool.text.languages import is_language

# What an entry brings along when it is joined to another, besides its senses.
_CARRIED = ("etymology", "variant", "pronunciation", "note", "field")


@dataclass(frozen=True)
class EntryEditor:
    reading: Reading
    credit: str
    # The id of a new sense, and of the entry that a link leads to.
    sense_name: Callable[[FileSense], str]
    entry_name: Callable[[str], str]
    # Lexitool wrote the entry, so its senses' numbers are its own and not their places.
    numbering: bool

    def edit(self, before: FileEntry, after: FileEntry) -> None:
        element, places = before.places["entry", ""], before.places
        if spelling(after.headword) != spelling(before.headword):
            set_words(places["headword", ""], after.headword)
        if after.pronunciation != before.pronunciation:
            form, tag = places.get(("pronunciation", "")), phonetic_tag(self.reading.headwords)
            put_text(
                element, child(element, "pronunciation"), "<pronunciation/>", form, tag, after.pronunciation
            )
        if after.note != before.note:
            form = places.get(("note", ""))
            put_text(element, general_note(element), "<note/>", form, self.reading.meanings, after.note)
        for name, text in differences(before.fields, after.fields):
            empty, form = f'<field type="{escaped(name)}"/>', places.get(("fields", name))
            put_text(element, _field(element, name), empty, form, self.reading.meanings, text or "")
        self._edit_scripts(before, after)
        self._edit_forms(before, after)
        if after.dictionary_form != before.dictionary_form:
            for part in (*element.iter("gloss"), element):
                put_named(part, "annotation", "dictionary_form", after.dictionary_form * (part is element))
        if after.finished != before.finished:
            put_named(element, "annotation", "finished", "yes" * after.finished)
        self._edit_senses(before, after)
        self._edit_links(before, after)

    def _edit_scripts(self, before: FileEntry, after: FileEntry) -> None:
        element, head = before.places["entry", ""], before.places["headword", ""]
        language = self.reading.headwords.partition("-")[0]
        for name, text in differences(before.scripts, after.scripts):
            place = before.places.get(("scripts", name))
            if place is not None and place.tag == "form":
                put_text(element, None, "", place, name, text or "")
                continue
            if place is not None:
                remove(place)
            if text and name.startswith(f"{language}-") and name != head.get("lang") and is_language(name):
                put_form(head.getparent(), name, text)
            elif text:
                add(element, named_markup("annotation", "other_scripts", label_lines([(name, text)])))

    def _edit_forms(self, before: FileEntry, after: FileEntry) -> None:
        element, tag = before.places["entry", ""], self.reading.headwords
        changes = list(differences(before.forms, after.forms))
        gone = {text: before.places["forms", text] for text, _ in changes if text in before.forms}
        new = {text: label for text, label in changes if label is not None}
        for text, place in gone.items():
            retyped = next((other for other, label in new.items() if label == before.forms[text]), None)
            if place.tag != "form":
                remove(place)
            elif retyped:
                set_words(place, retyped)
                del new[retyped]
            elif place.getparent().tag == "lexical-unit":
                # FieldWorks needs a lexeme form.
                set_words(place, after.headword)
            elif place.getparent().tag == "variant" and len(place.getparent().findall("form")) == 1:
                remove(place.getparent())
            else:
                remove_form(place)
        for text, label in new.items():
            head = before.places["headword", ""]
            uncited = head.getparent().tag == "lexical-unit" and head.get("lang") == tag
            if label == STEM and uncited and text != after.headword:
                citation = child(element, "citation")
                put_form(add(element, "<citation/>") if citation is None else citation, tag, after.headword)
                set_words(head, text)
                before.places["headword", ""] = form_in(child(element, "citation"), tag)
            elif label == VARIANT:
                add(element, f"<variant>{form_markup(tag, text)}</variant>")
            elif label and _field(element, label) is None and is_form_of(after.headword, text):
                add(element, f'<field type="{escaped(label)}">{form_markup(tag, text)}</field>')
            else:
                # As a variant, FieldWorks would take it for an allomorph.
                add(element, named_markup("annotation", "forms", label_lines([(label, text)])))

    def _edit_senses(self, before: FileEntry, after: FileEntry) -> None:
        element = before.places["entry", ""]
        was, tops = paired_senses(before.senses, after.senses), list(element.iterchildren("sense"))
        examples = {example.id: example for example in before.examples}
        senses = []
        for old, sense in zip(was, after.senses, strict=True):
            old = old or _restored(before, sense.id)
            old = old or FileSense(place=add(element, f'<sense id="{escaped(self.sense_name(sense))}"/>'))
            senses.append(old.place)
            edit_sense(old, sense, self.reading)
            for example in sense.examples:
                known = examples.pop(example.id, None) or before.dropped_example(example.id)
                self._edit_example(old.place, known, example, len(sense.glosses) > 1)
        for example in examples.values():
            remove(example.place)
        for old in before.senses:
            if old.place not in senses:
                _remove_sense(old.place)
        _put_in_order(element, senses, tops)
        for place, (made, sense) in enumerate(zip(senses, after.senses, strict=True), 1):
            if sense.id and (self.numbering or "sense-number" in named(made, "trait")):
                had = named(made, "trait").get("sense-number", str(place))
                if had != str(sense.number):
                    put_named(made, "trait", "sense-number", str(sense.number))

    def _edit_example(
        self, sense: Element, before: FileExample | None, after: FileExample, several: bool
    ) -> None:
        if before is None:
            before = FileExample(place=add(sense, "<example/>"))
            edit_example(before, after, self.reading, self.credit)
            put_named(before.place, "trait", "gloss", after.gloss * several)
            return
        if before.place.getparent() is not sense:
            remove(before.place)
            add(sense, before.place)
        edit_example(before, after, self.reading, self.credit)

    def _edit_links(self, before: FileEntry, after: FileEntry) -> None:
        element, had, has = before.places["entry", ""], before.relations, after.relations
        for link in before.links:
            relation = has.get((link.id, link.filed))
            if link.id and relation is None:
                remove(link.place)
            elif link.id and relation != link.relation == had[link.id, link.filed]:
                if link.place.get("type") == COMPONENT:
                    put_named(link.place, "trait", "variant-type", relation or VARIANT)
                else:
                    set_attribute(link.place, "type", relation or PLAIN_RELATIONS[0])
        for link in after.links:
            if (link.id, link.filed) not in had:
                kind = COMPONENT if link.filed else link.relation or PLAIN_RELATIONS[0]
                made = add(
                    element, f'<relation type="{escaped(kind)}" ref="{escaped(self.entry_name(link.id))}"/>'
                )
                if link.filed:
                    add(made, named_markup("trait", "is-primary", "true"))
                    add(made, named_markup("trait", "complex-form-type", ""))


def phonetic_tag(tag: str) -> str:
    """Private subtags come last."""
    language, private, rest = tag.partition("-x-")
    return tag if "-fonipa" in tag or tag.startswith("x-") else f"{language}-fonipa{private}{rest}"


def take_over(entry: FileEntry, joined: FileEntry) -> None:
    """Move to an entry what the file had of another that was joined to it."""
    element, other = entry.places["entry", ""], joined.places["entry", ""]
    for part in list(other.iterchildren("sense", *_CARRIED)):
        alike = [own for own in element.iterchildren(part.tag) if own.get("type") == part.get("type")]
        if not (alike and part.tag in ("note", "field")):
            add(element, part)
    entry.senses += joined.senses
    entry.links += [link for link in joined.links if element in link.place.iterancestors()]
    for name in ("note", "pronunciation"):
        place = joined.places.get((name, ""))
        if not getattr(entry, name) and place is not None and element in place.iterancestors():
            setattr(entry, name, getattr(joined, name))
            entry.places[name, ""] = place
    for (kind, name), place in joined.places.items():
        if (
            kind in ("fields", "forms")
            and element in place.iterancestors()
            and name not in getattr(entry, kind)
        ):
            getattr(entry, kind)[name], entry.places[kind, name] = getattr(joined, kind)[name], place


def _field(element: Element, name: str) -> Element | None:
    return next((field for field in element.iterchildren("field") if field.get("type") == name), None)


def _restored(entry: FileEntry, own: str) -> FileSense | None:
    """Put back a sense that the file deleted. Its examples, subsenses and links are seen to separately."""
    if sense := entry.dropped_sense(own):
        linked = [link.place for link in entry.dropped[own].links if link.id]
        for part in (
            *sense.place.findall("subsense"),
            *linked,
            *(example.place for example in sense.examples),
        ):
            remove(part)
        sense.place.tag = "sense"
        add(entry.places["entry", ""], sense.place)
    return sense


def _remove_sense(sense: Element) -> None:
    """Its subsenses are senses of their own here, and take its place."""
    for subsense in list(sense.iterchildren("subsense")):
        subsense.tag = sense.tag
        sense.addprevious(subsense)
    remove(sense)


def _put_in_order(element: Element, senses: list[Element], before: list[Element]) -> None:
    wanted = [sense for sense in senses if sense.getparent() is element]
    if wanted == before:
        return
    if wanted != list(element.iterchildren("sense")):
        for sense in wanted:
            remove(sense)
            add(element, sense)
    if any("order" in sense.attrib for sense in wanted):
        for place, sense in enumerate(wanted):
            sense.set("order", str(place))
