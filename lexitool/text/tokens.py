"""Where sentences end, in any script."""

import re
from collections.abc import Iterable

import regex

from lexitool.text.word_rules import Span as Span
from lexitool.text.writing_system import WritingSystem

_CLOSING = r"[\p{Pe}\p{Pf}\"'“]*+"
# A full stop ends nothing after an initial or an ordinal, or before a small letter.
_ALWAYS_ENDS = "।॥؟۔։።。！？។៕။།"
END_MARKS = f".!?…{_ALWAYS_ENDS}\n"
_END_MARK = re.compile(f"[{END_MARKS}]")
_SENTENCE_END = regex.compile(
    rf"[{END_MARKS}](?:(?<=[{_ALWAYS_ENDS}])[।॥]*+{_CLOSING}"
    rf"|(?<!(?:\b\p{{Lu}}|\b\d\d?)\.){_CLOSING}(?=\s++(?!\p{{Ll}})))"
)
# For a title or the like, in a language that has no corpus to go by.
words = WritingSystem("und").words


def sentence_ends(text: str, marks: Iterable[int] | None = None) -> list[int]:
    """Just after each mark or line break that ends a sentence. `marks` are the places of all END_MARKS."""
    ends, match = [0], _SENTENCE_END.match
    for place in map(re.Match.start, _END_MARK.finditer(text)) if marks is None else marks:
        if text[place] == "\n":
            ends.append(place + 1)
        # False keeps the interpreter lock, which takes longer to pass round than a match does.
        elif place >= ends[-1] and (found := match(text, place, None, False)):
            ends.append(found.end())
    return ends[1:]


def sentence_spans(text: str) -> list[Span]:
    """Where each sentence is, without the space around it. A line break always ends one."""
    spans, start = [], 0
    for end in [*sentence_ends(text), len(text)]:
        sentence = text[start:end].lstrip()
        if sentence:
            first = end - len(sentence)
            spans.append((first, first + len(sentence.rstrip())))
        start = end
    return spans
