"""Why a pair was suggested, in plain words."""

import math
from dataclasses import dataclass

from lexitool.records.run import NO_WORD, Run
from lexitool.text.languages import language_name

SOUNDS_ALIKE = 0.55
# How much a family must add to a score to be named when it has no figure of its own to show.
TELLING = 0.3


@dataclass(frozen=True)
class Link:
    """An auxiliary word that both words of a pair lead to, with strengths from 0 to 1."""

    language: str
    word: str
    from_source: float
    from_target: float


def links(run: Run, word: int, candidate: int) -> list[Link]:
    """The pair's translingual theme, strongest first."""
    found = []
    for bridge in run.bridges:
        near, far = bridge.from_source, bridge.from_target
        reached = dict(zip(far.candidates[candidate].tolist(), far.weights[candidate].tolist(), strict=True))
        for via, weight in zip(near.candidates[word].tolist(), near.weights[word].tolist(), strict=True):
            if via != NO_WORD and via in reached:
                found.append(Link(bridge.language, bridge.forms[via], weight, reached[via]))
    return sorted(found, key=lambda link: -link.from_source * link.from_target)


def reasons(run: Run, word: int, column: int) -> list[str]:
    """Up to three, weightiest first, for the candidate in this column of `run.forward`."""
    evidence = {name: float(table[word, column]) for name, table in run.forward.evidence.items()}
    candidate = int(run.forward.candidates[word, column])
    worded = _wordings(run, word, candidate, evidence)
    # The papers' methods keep no evidence but their links.
    weights = {family: evidence.get(f"for {family}", 0 if evidence else 1) for family in worded}
    telling = [family for family, wording in worded.items() if wording and weights[family] > 0]
    if not telling and worded.get("articles"):
        return [worded["articles"]]
    return [worded[family] for family in sorted(telling, key=lambda family: -weights[family])[:3]]


def _wordings(run: Run, word: int, candidate: int, evidence: dict[str, float]) -> dict[str, str]:
    """By family of signals. Empty where the facts would not bear the words out."""
    link = next(iter(links(run, word, candidate)), None)
    worded = {"pivot": f"both seem to mean “{link.word}” in {language_name(link.language)}" if link else ""}
    if not evidence:
        return worded

    def fact(name: str) -> float:
        return value if math.isfinite(value := evidence.get(name, 0)) else 0

    together, articles, sentences = map(fact, ("articles together", "articles of word", "sentences together"))
    shared = (
        "on the same topic" if articles == 1 else f"shares {together:.0f} of the word's {articles:.0f} topics"
    )
    same = run.source.keys[word] == run.target.keys[candidate]
    return worded | {
        "articles": shared if together else "",
        "sentences": f"stands for the word in about {sentences:.0f} sentences" if sentences > 1 else "",
        "sound": "spelled the same" if same else "sounds alike" if fact("likeness") >= SOUNDS_ALIKE else "",
        "company": "used among similar words" if fact("for company") > TELLING else "",
        "forms": "related words match too" if fact("for forms") > TELLING else "",
        "encoder": "the pretrained encoder finds them alike" if fact("for encoder") > TELLING else "",
    }
