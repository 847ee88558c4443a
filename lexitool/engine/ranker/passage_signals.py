"""Signals from spelling, and from the passages in which two words meet."""

import numpy as np

from lexitool.engine.numeric.pairs import Pairs
from lexitool.engine.ranker.ibm_model1 import strength
from lexitool.engine.ranker.pairing import DirectSignals, Pairing
from lexitool.engine.ranker.passages import Counts
from lexitool.engine.ranker.signals import Signals
from lexitool.engine.ranker.word_order import ordered_links
from lexitool.records.arrays import Floats


def add_direct(signals: Signals, pairing: Pairing, direct: DirectSignals) -> None:
    source, target, alignment = pairing.source, pairing.target, pairing.alignment
    s, t = signals.pairs.sources, signals.pairs.targets
    signals.add("sound/whole", direct.whole, with_rivals=True)
    signals.add("sound/opening", direct.opening, with_rivals=True)
    for family, counts in pairing.counts.items():
        signals.add(f"{family}/cosine", direct.cosines[family], with_rivals=True)
        signals.add(f"{family}/strength", np.sqrt(direct.strengths[family]), with_rivals=True)
        signals.add(f"{family}/links", np.log1p(direct.links[family]))
        signals.add_sides(f"{family}/share", *_shares(signals.pairs, counts, direct.links[family]))
    by_stem = Pairs(s, target.stem_of[t], (len(source), len(target.stem_counts)))
    signals.add("forms/stems", np.sqrt(by_stem.pick(alignment.stem_table, source.stem_of)), with_rivals=True)
    signals.add("traits/rate gap", np.abs(source.log_rates[s] - target.log_rates[t]))
    signals.add("traits/burstiness gap", np.abs(source.burstiness[s] - target.burstiness[t]))
    for name, values in source.traits.items():
        signals.of_words[f"traits/{name}"] = values, target.traits[name]
    for name, totals in (
        ("shared documents", pairing.document_frequencies),
        ("matches", pairing.counts["sentences"].totals),
    ):
        signals.of_words[f"traits/{name}"] = np.log1p(totals[0]), np.log1p(totals[1])


def add_order(signals: Signals, pairing: Pairing, links: Floats, prior: Floats) -> None:
    """`links` were found in the sentences without their order, and `prior` what helped that."""
    pairs, counts = signals.pairs, pairing.counts["sentences"]
    stems = pairing.source.stem_of, pairing.target.stem_of
    found = ordered_links(pairs, pairing.alignment, counts, links, prior, stems)
    signals.add("sentences/ordered strength", np.sqrt(strength(pairs, counts, found.links)), with_rivals=True)
    signals.add("sentences/ordered links", np.log1p(found.links), with_rivals=True)
    signals.add_sides("sentences/ordered share", *_shares(pairs, counts, found.links))
    signals.add("forms/ordered stems", np.sqrt(found.stem_strengths), with_rivals=True)
    for name, values in pairing.source.phrase_traits.items():
        signals.of_words[f"traits/{name}"] = values, pairing.target.phrase_traits[name]


def _shares(pairs: Pairs, counts: Counts, links: Floats) -> tuple[Floats, Floats]:
    """Of the source word's uses, and of the target word's."""
    of_sources, of_targets = (1 / (totals + 1) for totals in counts.totals)
    return np.sqrt(links * of_sources[pairs.sources]), np.sqrt(links * of_targets[pairs.targets])


def add_overlap(signals: Signals, pairing: Pairing) -> None:
    """How far two words are found in the same documents."""
    pairs, frequencies = signals.pairs, pairing.document_frequencies
    sources, targets = (side.document_counts for side in pairing.alignment.sides)
    both, total = pairs.dots(sources.sign(), targets.sign()), sources.shape[1]
    first, second = frequencies[0][pairs.sources], frequencies[1][pairs.targets]
    spread = np.sqrt((first + 1) * (second + 1) * (total - first + 1) * (total - second + 1))
    signals.add("articles/together", np.log1p(both))
    signals.add("articles/correlation", (both * total - first * second) / spread, with_rivals=True)
