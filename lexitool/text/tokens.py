"""Where sentences end, in any script."""

import regex

from lexitool.text.word_rules import Span as Span
from lexitool.text.writing_system import WritingSystem

_CLOSING = r"[\p{Pe}\p{Pf}\"'“]*+"
# A full stop ends nothing after an initial or an ordinal, or before a small letter.
_ALWAYS_ENDS = "।॥؟۔։።。！？។៕။།"
_SENTENCE_END = regex.compile(
    rf"[.!?…{_ALWAYS_ENDS}\n](?:(?<=\n)|(?<=[{_ALWAYS_ENDS}])[।॥]*+{_CLOSING}"
    rf"|(?<!(?:\b\p{{Lu}}|\b\d\d?)\.){_CLOSING}(?=\s++(?!\p{{Ll}})))"
)
# For a title or the like, in a language that has no corpus to go by.
words = WritingSystem("und").words


def sentence_ends(text: str) -> list[int]:
    """Just after each mark or line break that ends a sentence."""
    return [match.end() for match in _SENTENCE_END.finditer(text)]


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
