"""Finding, making and altering the elements of LIFT."""

from collections.abc import Iterator

from lexitool.formats.xml import NOT_IN_XML, Element, escaped, parse_element

# The annotation of a form that is not to be read in place of a deleted one.
UNSHOWN = "unshown"


def words(form: Element | None) -> str:
    """Of a form or a gloss, without the marking of its spans."""
    if form is None:
        return ""
    text = next(form.iterchildren("text"), None)
    if text is None:
        # Early versions of LIFT have the words straight in the form.
        return "".join([form.text or "", *(part.tail or "" for part in form)]).strip()
    return "".join(text.itertext()) if len(text) else text.text or ""


def child(parent: Element | None, tag: str) -> Element | None:
    return None if parent is None else next(parent.iterchildren(tag), None)


def written_forms(parent: Element | None) -> Iterator[Element]:
    """Those that have text. WeSay gives a recording's file name as a form too."""
    for form in () if parent is None else parent.iterchildren("form"):
        if words(form).strip() and not is_audio(form.get("lang", "")) and not _is_unshown(form):
            yield form


def _is_unshown(form: Element) -> bool:
    return any(part.get("name") == UNSHOWN for part in form.iterchildren("annotation"))


def is_audio(tag: str) -> bool:
    return tag.lower().endswith("-audio") or "-zxxx" in tag.lower()


def form_in(parent: Element | None, tag: str) -> Element | None:
    forms = () if parent is None else parent.iterchildren("form")
    return next((form for form in forms if form.get("lang", "") == tag), None)


def written_form_in(parent: Element, tag: str) -> Element | None:
    return next((form for form in written_forms(parent) if form.get("lang", "") == tag), None)


def best_form(parent: Element | None, tag: str) -> Element | None:
    """In this writing system, or else in the first that has any text."""
    forms = list(written_forms(parent))
    return next((form for form in forms if form.get("lang", "") == tag), forms[0] if forms else None)


def named(parent: Element, tag: str) -> dict[str, str]:
    """The values of its traits or of its annotations."""
    return {part.get("name", ""): part.get("value", "") for part in parent.iterchildren(tag)}


def general_note(parent: Element) -> Element | None:
    return next((note for note in parent.iterchildren("note") if not note.get("type")), None)


def form_markup(tag: str, text: str) -> str:
    return f'<form lang="{escaped(tag)}"><text>{escaped(text)}</text></form>'


def named_markup(tag: str, name: str, value: str) -> str:
    return f'<{tag} name="{escaped(name)}" value="{escaped(value)}"/>'


def add(parent: Element, made: Element | str) -> Element:
    """After the last of its kind, or else at the end, and on a line of its own where the others are."""
    element = parse_element(made) if isinstance(made, str) else made
    last = next(parent.iterchildren(element.tag, reversed=True), parent[-1] if len(parent) else None)
    if last is None:
        parent.append(element)
    else:
        element.tail, last.tail = last.tail, parent.text if (parent.text or "").isspace() else None
        parent.insert(parent.index(last) + 1, element)
    return element


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def remove_form(form: Element) -> None:
    """And the element that it was in, if that has nothing else."""
    parent = form.getparent()
    parent.remove(form)
    if not len(parent) and parent.tag not in ("example", "sense", "subsense"):
        remove(parent)


def set_attribute(element: Element, name: str, value: str) -> None:
    if value:
        element.set(name, NOT_IN_XML.sub("", value))
    else:
        element.attrib.pop(name, None)


def set_words(form: Element, text: str) -> None:
    """A span stays if its words do, or if the edit is wholly inside it."""
    holder, text = child(form, "text"), NOT_IN_XML.sub("", text)
    if holder is None:
        form.text, holder = None, add(form, "<text/>")
    _rewrite(holder, text)
    put_named(form, "annotation", UNSHOWN, "")


def put_form(parent: Element, tag: str, text: str) -> None:
    if (form := form_in(parent, tag)) is None:
        add(parent, form_markup(tag, text))
    else:
        set_words(form, text)


def put_text(
    parent: Element, holder: Element | None, empty: str, form: Element | None, tag: str, text: str
) -> None:
    """Alter or remove the form that was read. If none was, write one in `holder`, or in a new `empty`."""
    if form is None:
        if text:
            put_form(add(parent, empty) if holder is None else holder, tag, text)
    elif text:
        set_words(form, text)
    else:
        remove_form(form)


def put_named(parent: Element, tag: str, name: str, value: str) -> None:
    found = [part for part in parent.iterchildren(tag) if part.get("name") == name]
    if found and value:
        set_attribute(found.pop(), "value", value)
    elif value:
        add(parent, named_markup(tag, name, value))
    for part in found:
        remove(part)


def _rewrite(holder: Element, text: str) -> None:
    old, spans, start = "".join(holder.itertext()), [], len(holder.text or "")
    for span in list(holder):
        inside = "".join(span.itertext()) if isinstance(span.tag, str) else ""
        spans.append((span, inside, old[:start], old[start + len(inside) :]))
        start += len(inside) + len(span.tail or "")
        holder.remove(span)
    holder.text, done = text, 0
    for span, inside, before, after in spans:
        end = len(text) - len(after)
        if done <= len(before) < end and text.startswith(before) and text.endswith(after):
            found, inside = len(before), text[len(before) : end]
            _rewrite(span, inside)
        elif not inside or (found := text.find(inside, done)) < 0:
            continue
        if len(holder):
            holder[-1].tail = text[done:found]
        else:
            holder.text = text[:found]
        done = found + len(inside)
        span.tail = text[done:]
        holder.append(span)
