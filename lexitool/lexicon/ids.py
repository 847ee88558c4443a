"""Ids of entries and their parts.

An entry's id is derived from its spelling, so two people who accept the same suggestion in separate copies
get one entry. What only one person can have meant, such as a new sense, gets a random id.
"""

import secrets
import time
import unicodedata
from hashlib import sha1
from json.encoder import encode_basestring_ascii as quoted
from typing import NewType

EntryId = NewType("EntryId", str)
SenseId = NewType("SenseId", str)
ExampleId = NewType("ExampleId", str)
# Of an entry that is not in the lexicon yet. Saving anything about it gives it one.
NO_ENTRY = EntryId("")
NO_SENSE = SenseId("")

_NAMESPACE = bytes.fromhex("6f0c1f0e5a534d0b9c573b1de1c2a7b4")


def spelling(text: str) -> str:
    """What decides that two typed texts are the same: every letter, mark and capital, in any encoding."""
    return unicodedata.normalize("NFC", text)


def is_word(text: str) -> bool:
    """Whether anything of it can be seen."""
    return bool(text.strip().strip("\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\ufeff"))


def derived_id(*names: str | int) -> str:
    """The version 5 UUID of these names as a list in JSON. `uuid.uuid5` is several times slower."""
    as_json = ", ".join([quoted(name) if isinstance(name, str) else str(name) for name in names])
    digits = sha1(_NAMESPACE + f"[{as_json}]".encode(), usedforsecurity=False).hexdigest()
    variant = "89ab"[int(digits[16], 16) & 3]
    return f"{digits[:8]}-{digits[8:12]}-5{digits[13:16]}-{variant}{digits[17:20]}-{digits[20:32]}"


def entry_id(language: str, other_language: str, word: str, reuse: int = 0) -> EntryId:
    """`reuse` counts the earlier entries that began with this spelling and have been renamed."""
    return EntryId(derived_id(language, other_language, spelling(word), *[reuse] * bool(reuse)))


def timed_id() -> str:
    """A random id. These sort by time, which orders what is shown and decides nothing."""
    return f"{time.time_ns():016x}{secrets.token_hex(5)}"
