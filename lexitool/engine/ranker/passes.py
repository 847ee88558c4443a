"""The two passes. The first reads the shared documents; the second builds on all that is believed so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce
from itertools import chain
from operator import add

import numpy as np

from lexitool.engine.numeric.compiled import in_parallel
from lexitool.engine.numeric.memory import give_back_memory
from lexitool.engine.numeric.nearest import Nearest, nearest, strongest
from lexitool.engine.numeric.pairs import Pairs, pruned
from lexitool.engine.ranker.auxiliary import AuxiliaryLinks, through_pivots
from lexitool.engine.ranker.company_signals import add_company, add_synonyms
from lexitool.engine.ranker.encoding import Encoding
from lexitool.engine.ranker.form_signals import (
    add_family_links,
    add_forms,
    add_grammar,
    add_roots,
    spread_to_forms,
)
from lexitool.engine.ranker.meaning import anchors, shared_space
from lexitool.engine.ranker.network import Network
from lexitool.engine.ranker.pairing import Pairing
from lexitool.engine.ranker.passage_signals import add_direct, add_order, add_overlap
from lexitool.engine.ranker.signals import Signals
from lexitool.engine.ranker.spelling import learned_costs, usual_costs
from lexitool.engine.ranker.wholes import add_wholes
from lexitool.progress import Progress
from lexitool.records.arrays import Sparse

# How many partners each kind of evidence proposes for a word.
_FROM_EARLIER, _BY_FORMS, _BY_PIVOTS = 14, 4, 10
# With ample text, and where it is scarce. More of either finds more, but is slow for many words.
_BY_COMPANY, _AXES = (10, 30), (88, 128)
_BELIEVED = 0.02
_PLACED = (
    "company/closeness", "company/wide", "company/near",
    "articles/strength", "sentences/cosine", "sentences/ordered strength",
)  # fmt: skip


@dataclass(frozen=True)
class AuxiliaryEvidence:
    """What the second pass may have besides the two languages' own documents."""

    pivots: Sequence[AuxiliaryLinks] = ()
    encoding: Encoding | None = None


def first_signals(pairing: Pairing) -> Signals:
    give_back_memory()
    pairs = pairing.shortlist
    direct = pairing.direct(pairs, usual_costs())
    signals, table = Signals(pairs), pairs.table(direct.guess, 0.03)
    add_direct(signals, pairing, direct)
    sure, weights = anchors(table)
    add_forms(signals, pairing, sure, weights, spread_to_forms(pairing.source, pairing.target, table))
    space = shared_space(pairing.source.vectors, pairing.target.vectors, sure, weights, _AXES[0])
    signals.add("company/vectors", pairs.dots(*space), with_rivals=True)
    return signals


def beliefs(signals: Signals, network: Network) -> Sparse:
    """Source by target: the chance, judged from both sides, that two words translate each other."""
    forward, backward = network.confidence(signals)
    return signals.pairs.table(np.sqrt(forward * backward))


def second_signals(
    pairing: Pairing, earlier: Sparse, help_: AuxiliaryEvidence, progress: Progress, top: int = 0
) -> Signals:
    """`top` is how many candidates each word must have at least."""
    source, target, encoding = pairing.source, pairing.target, help_.encoding
    exact, loose = through_pivots(source, target, help_.pivots)
    tables = [earlier, exact, *([encoding.table(pairing.shape)] if encoding else [])]
    table = reduce(add, (pruned(believed, _BELIEVED) for believed in tables)).minimum(1)
    sure, weights = anchors(table)

    progress.update(0.05)
    give_back_memory()
    scarce = source.is_scarce and target.is_scarce
    space = shared_space(source.vectors, target.vectors, sure, weights, _AXES[scarce])
    in_space, spread = nearest(*space, max(top, _BY_COMPANY[scarce])), spread_to_forms(source, target, table)
    widths = [
        (earlier, _FROM_EARLIER),
        (loose, _BY_PIVOTS),
        *((carried, _BY_FORMS) for carried in spread.values()),
    ]
    proposers = [*in_parallel(lambda cells: strongest(*cells), widths), in_space]
    proposers += [encoding.nearest] if encoding else []
    pairs = Pairs.union(chain.from_iterable(in_parallel(Nearest.proposals, proposers)), pairing.shape)
    del proposers, widths

    # These need much memory for a moment, so they go before the other signals take theirs.
    progress.update(0.3)
    give_back_memory()
    signals = Signals(pairs)
    signals.add_at_once(lambda own: add_company(own, pairing, table), lambda own: add_overlap(own, pairing))
    add_roots(signals, pairing)
    progress.update(0.55)
    cosines, through_any = pairs.dots(*space), pairs.pick(loose)
    closeness = in_space.csls(pairs, cosines)
    del space, in_space
    # Other evidence for a pair helps it claim its links in the passages.
    prior = 3 * np.maximum(closeness + 0.3, 0) ** 2 + 2 * through_any + pairs.pick(spread["both forms"])
    if encoding:
        encoded = pairs.dots(*encoding.vectors)
        prior += 20 * encoding.trust * np.maximum(encoding.nearest.csls(pairs, encoded) + 0.15, 0) ** 2
    costs = learned_costs(sure, source.letters, target.letters)
    direct = pairing.direct(pairs, costs, prior)
    add_direct(signals, pairing, direct)
    links, prior = direct.links["sentences"], direct.prior
    del direct
    give_back_memory()

    def add_order_and_wholes(own: Signals) -> None:
        add_order(own, pairing, links, prior)
        add_wholes(own, pairing, table)

    signals.add_at_once(
        add_order_and_wholes,
        lambda own: add_synonyms(own, pairing, table),
        partial(add_forms, pairing=pairing, sure=sure, weights=weights, spread=spread),
    )
    progress.update(0.95)
    signals.add("company/vectors", cosines, with_rivals=True)
    signals.add("company/closeness", closeness)
    signals.add("pivot/same word", np.sqrt(pairs.pick(exact)), with_rivals=True)
    signals.add("pivot/any form", np.sqrt(through_any), with_rivals=True)
    del spread, cosines, closeness, through_any
    give_back_memory()
    add_family_links(signals, pairing)
    signals.add_at_once(
        lambda own: add_grammar(own, pairing, sure, weights),
        *(partial(Signals.add_places, name=name) for name in _PLACED),
    )
    if encoding:
        encoding.add_signals(signals, encoded, pairs.pick(earlier))
    return signals
