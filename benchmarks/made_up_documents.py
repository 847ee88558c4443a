"""The same German and Spanish paragraphs as one file of each kind that holds documents."""

from html import escape

import docx
import typst


def _each(pattern, pairs):
    return "".join(pattern.format(*map(escape, pair), n=n, next=n + 1) for n, pair in enumerate(pairs, 1))


def write_every_kind(folder, pairs):
    """Gives the files. Those that can hold only one language are in German."""
    slots = '<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}000"/>'
    speech = '<ALIGNABLE_ANNOTATION ANNOTATION_ID="a{n}" TIME_SLOT_REF1="t{n}" TIME_SLOT_REF2="t{next}">'
    speech += "<ANNOTATION_VALUE>{0}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION>"
    free = '<REF_ANNOTATION ANNOTATION_ID="b{n}" ANNOTATION_REF="a{n}">'
    free += "<ANNOTATION_VALUE>{1}</ANNOTATION_VALUE></REF_ANNOTATION>"
    phrase = '<phrase><item type="txt" lang="de">{0}</item><item type="gls" lang="es">{1}</item></phrase>'
    unit = '<trans-unit id="{n}"><source>{0}</source><target>{1}</target></trans-unit>'
    texts = {
        "html": "<!doctype html>" + _each("<p>{0}</p>\n", pairs),
        "usfm": "\\id GEN\n" + _each("\\c {n}\n\\p\n\\v 1 {0}\n", pairs),
        "srt": _each("{n}\n00:00:01,000 --> 00:00:02,000\n{0}\n\n", pairs),
        "po": 'msgid ""\nmsgstr ""\n"Language: es\\n"\n"X-Source-Language: de\\n"\n\n'
        + _each('msgctxt "{n}"\nmsgid "{0}"\nmsgstr "{1}"\n\n', pairs),
        "xliff": '<xliff version="1.2"><file source-language="de" target-language="es"><body>'
        + f"{_each(unit, pairs)}</body></file></xliff>",
        "flextext": f"<document><interlinear-text>{_each(phrase, pairs)}</interlinear-text></document>",
        "eaf": f"<ANNOTATION_DOCUMENT><TIME_ORDER>{_each(slots, pairs)}</TIME_ORDER>"
        f'<TIER TIER_ID="tx" LANG_REF="de">{_each(f"<ANNOTATION>{speech}</ANNOTATION>", pairs)}</TIER>'
        f'<TIER TIER_ID="ft" PARENT_REF="tx" LANG_REF="es">{_each(f"<ANNOTATION>{free}</ANNOTATION>", pairs)}'
        "</TIER></ANNOTATION_DOCUMENT>",
    }
    for suffix, text in texts.items():
        (folder / f"text.{suffix}").write_text(text, "utf-8")
    word = docx.Document()
    last = word.add_paragraph()
    for text, _ in pairs:
        last.insert_paragraph_before(text)
    word.save(folder / "text.docx")
    lines = "\n".join(text for text, _ in pairs).encode()
    files = {"main.typ": b'#for line in read("lines").split("\\n") {par(line)}', "lines": lines}
    typst.compile(files, folder / "text.pdf", pdf_tags=False)
    return sorted(folder.glob("text.*"))
