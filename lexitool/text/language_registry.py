"""The codes and English names of languages, from Unicode CLDR and, for the thousands it lacks, ISO 639-3.

Each list is loaded only when it is needed: a two-letter code needs neither.
"""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import iso639

# Withdrawn codes that programs still write, and Wikipedia's own.
OTHER_CODES = {
    "in": "id", "iw": "he", "ji": "yi", "jw": "jv", "mo": "ro", "bh": "bho", "en-uk": "en-gb",
    "bat-smg": "sgs", "be-x-old": "be-tarask", "cbk-zam": "cbk", "fiu-vro": "vro", "map-bms": "jv-x-bms",
    "roa-rup": "rup", "roa-tara": "nap-x-tara", "simple": "en-simple", "zh-classical": "lzh",
    "zh-min-nan": "nan", "zh-yue": "yue",
}  # fmt: skip
# Anywhere but in Wikipedia these are Tosk Albanian and Narom.
WIKIPEDIA_HOMONYMS = {"als": "gsw", "nrm": "nrf"}
# Each is also the name of a very small language, which is far less often meant.
CAPITALISED_CODES = ("Ak", "As", "En", "Hu", "Ko", "Sa", "To")
_VARIETIES = {
    "be-tarask": "Belarusian (Taraškievica)",
    "en-simple": "Simple English",
    "jv-x-bms": "Banyumasan",
    "nap-x-tara": "Tarantino",
}
# In everyday use, and in neither list.
_OTHER_NAMES = {"Farsi": "fa", "Oriya": "or", "Kiswahili": "sw", "Kokborok": "trp", "Mandarin": "cmn"}


@cache
def common_names() -> dict[str, str]:
    """English names by code."""
    return {code: name for code, name in _english().languages.items() if "_" not in code}


@cache
def iso_names() -> dict[str, str]:
    """English names by code."""
    return {language.part1 or language.part3: language.name for language in _iso_languages()}


def name_of(code: str) -> str:
    return code and (common_names().get(code) or iso_names().get(code, ""))


def variety_name(tag: str) -> str:
    """Such as Brazilian Portuguese. Empty where a variety has no name of its own."""
    return _VARIETIES.get(tag) or str(_english().languages.get(tag.replace("-", "_"), ""))


def tag_named(name: str) -> str:
    """The language with this whole name. Empty if none has it, or several do."""
    key = _name_key(name)
    return _common_tags().get(key) or _iso_tags().get(key, "")


def shortest_code(code: str) -> str:
    """BCP 47 has en, and not eng. No language is folded into its macrolanguage."""
    if len(code) == 2 or "qaa" <= code <= "qtz":
        return OTHER_CODES.get(code, code)
    return code if code in common_names() else _two_letter_codes().get(code, code)


def usual_script(locale: str) -> str:
    """For a code such as sr or zh_TW. Empty if it is not known."""
    from babel.core import get_global

    return str(get_global("likely_subtags").get(locale, "_").split("_")[1])


@cache
def scripts() -> dict[str, str]:
    """English names by code."""
    return dict(_english().scripts)


@cache
def regions() -> dict[str, str]:
    """English names by code."""
    return dict(_english().territories)


def subtag_named(name: str) -> str:
    """The code of a script or a region, from its name or that code."""
    listed = (scripts() | regions()).items()
    return next((code for code, known in listed if name.lower() in (code.lower(), known.lower())), "")


def is_variant(subtag: str) -> bool:
    return subtag == "simple" or subtag.upper() in _english().variants


@cache
def _english() -> Any:
    from babel.core import Locale

    return Locale("en")


@cache
def _iso_languages() -> list["iso639.Language"]:
    import iso639

    return [language for language in iso639.ALL_LANGUAGES if language.status == "A"]


@cache
def _two_letter_codes() -> dict[str, str]:
    return {
        code: language.part1
        for language in _iso_languages()
        if language.part1
        for code in (language.part3, language.part2b or language.part3)
    }


@cache
def _common_tags() -> dict[str, str]:
    names = {name: code for code, name in (dict(_english().languages) | _VARIETIES).items()} | _OTHER_NAMES
    return {_name_key(name): code for name, code in names.items()}


@cache
def _iso_tags() -> dict[str, str]:
    """A language's main name outranks another's second name, and that a name typed without its accents."""
    main, second, plain = (defaultdict[str, set[str]](set) for _ in range(3))
    for language in _iso_languages():
        code, key = language.part1 or language.part3, _name_key(language.name)
        main[key].add(code)
        for other in language.other_names or ():
            second[_name_key(other.print)].add(code)
        if not key.isascii():
            plain[re.sub("[\u0300-\u036f]", "", key)].add(code)
    return {key: min(codes) for key, codes in (plain | second | main).items() if len(codes) == 1}


def _name_key(name: str) -> str:
    spaced = re.sub("[’ʼʻ‘]", "'", name.lower().replace("-", " ").replace("_", " "))
    return " ".join(unicodedata.normalize("NFD", spaced).split())
