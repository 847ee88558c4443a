"""Signals that draw on a word's other forms, and that choose among the forms of a candidate."""

import numpy as np
from scipy import sparse

from lexitool.engine.numeric.pairs import Pairs, pruned, row_sums
from lexitool.engine.ranker.language import Monolingual
from lexitool.engine.ranker.meaning import shared_space
from lexitool.engine.ranker.pairing import Pairing
from lexitool.engine.ranker.passages import count_words
from lexitool.engine.ranker.signals import Signals
from lexitool.records.arrays import Floats, Sparse
from lexitool.records.run import NO_WORD

_GRAMMAR_AXES = 24
_ROOT_LETTERS = 4
# What a link in a slice of an article is worth against one in a sentence, and the fewest that count.
_BY_ARTICLES, _FEWEST_LINKS = 0.3, 0.02


def spread_to_forms(source: Monolingual, target: Monolingual, table: Sparse) -> dict[str, Sparse]:
    """What is believed of a word's other forms and parts, carried over to the word."""
    spread = {
        "source forms": source.relatives @ table,
        "target forms": table @ target.relatives.T,
        "source parts": source.parts @ table,
        "target parts": table @ target.parts.T,
    }
    return spread | {"both forms": spread["source forms"] @ target.kin}


def add_forms(
    signals: Signals, pairing: Pairing, sure: Pairs, weights: Floats, spread: dict[str, Sparse]
) -> None:
    pairs, source, target = signals.pairs, pairing.source, pairing.target
    signals.add("forms/of both", np.sqrt(pairs.pick(spread["both forms"])), with_rivals=True)
    for kind in ("forms", "parts"):
        carried = (np.sqrt(pairs.pick(spread[f"{side} {kind}"])) for side in ("source", "target"))
        signals.add_sides(f"forms/by {kind}", *carried)
    own = pairs.pick(sure.table(weights))
    for name, first, second in (
        ("endings", source.endings, target.endings),
        ("capitals", source.capitals, target.capitals),
    ):
        # How often words of these two kinds translate each other, leaving the pair itself out.
        seen = np.zeros((first.max() + 1, second.max() + 1), np.float32)
        np.add.at(seen, (first[sure.sources], second[sure.targets]), weights)
        kinds = first[pairs.sources], second[pairs.targets]
        expected = seen.sum(axis=1)[kinds[0]] * seen.sum(axis=0)[kinds[1]] / (seen.sum() + 1e-9)
        signals.add(
            f"traits/{name} agree", np.log((np.maximum(seen[kinds] - own, 0) + 0.5) / (expected + 0.5))
        )


def add_family_links(signals: Signals, pairing: Pairing) -> None:
    """The links between all forms of the two words, and how those are shared out among the forms."""
    pairs = signals.pairs
    links = np.expm1(signals.values("sentences/ordered links"))
    links += _BY_ARTICLES * np.expm1(signals.values("articles/links"))
    table = pairs.table(links, _FEWEST_LINKS)
    source, target = (
        (side.kin + sparse.eye_array(len(side), dtype=np.float32)).tocsr()
        for side in (pairing.source, pairing.target)
    )
    # From any form of the source word to the target word itself, to any form of the target, and both.
    from_any = pruned(source @ table, _FEWEST_LINKS)
    into, out_of, between = pairs.pick(from_any), pairs.dots(table, target), pairs.dots(from_any, target)
    totals = (source @ row_sums(table) + 1)[pairs.sources], (target @ row_sums(table.T) + 1)[pairs.targets]
    signals.add("forms/links", np.log1p(between), with_rivals=True)
    signals.add_sides("forms/own links", links / (out_of + 1), links / (into + 1))
    signals.add_sides("forms/share of the links between", out_of / (between + 1), into / (between + 1))
    signals.add_sides("forms/share of the family", *(np.sqrt(between / total).clip(0, 2) for total in totals))
    signals.add_sides("forms/choice of the family", np.sqrt(into / totals[0]), np.sqrt(out_of / totals[1]))


def add_roots(signals: Signals, pairing: Pairing) -> None:
    """Whether words that begin alike meet in sentences. This reaches derived words, as families do not."""
    pairs, alignment = signals.pairs, pairing.alignment
    first, second = (
        np.unique([name[:_ROOT_LETTERS] for name in side.stem_names], return_inverse=True)[1].astype(np.int32)
        for side in alignment.sides
    )
    shape = int(first.max()) + 1, int(second.max()) + 1
    tokens = first[alignment.sides[0].stem_tokens], second[alignment.sides[1].stem_tokens]
    roots = first[pairing.source.stem_of][pairs.sources], second[pairing.target.stem_of][pairs.targets]
    by_root = Pairs.union([roots], shape)
    cosines = by_root.dots(*count_words(alignment.sentences, tokens, shape).profiles())
    signals.add("forms/roots in sentences", cosines[by_root.find(*roots)], with_rivals=True)


def add_grammar(signals: Signals, pairing: Pairing, sure: Pairs, weights: Floats) -> None:
    """What tells one form of a candidate from another, and a word of the language from a quoted one."""
    pairs, source, target = signals.pairs, pairing.source, pairing.target
    s, t = pairs.sources, pairs.targets
    space = shared_space(source.grammar, target.grammar, sure, weights, _GRAMMAR_AXES)
    signals.add("traits/grammar", pairs.dots(*space), with_rivals=True)
    signals.add("traits/family rate gap", np.abs(source.family_rates[s] - target.family_rates[t]))
    commoner = (source.log_rates[s] - target.log_rates[t]).clip(-3, 3)
    signals.add_sides("traits/commoner", commoner, -commoner)
    for name in ("share of forms", "longer than forms", "length", "ending is longer"):
        signals.add(f"traits/{name} gap", np.abs(source.traits[name][s] - target.traits[name][t]))
    twins = source.twins_in(target), target.twins_in(source)
    first, second = (
        (other.log_rates[ids] - own.log_rates).clip(0, 4) * (ids != NO_WORD)
        for own, other, ids in ((source, target, twins[0]), (target, source, twins[1]))
    )
    signals.of_words["traits/quoted"] = first, second
    signals.add("sound/quoted", (twins[0][s] == t) * np.abs(commoner))
