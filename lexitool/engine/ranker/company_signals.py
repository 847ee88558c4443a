"""Signals from the company that words keep, compared through the pairs that are believed so far."""

import numpy as np
from scipy import sparse

from lexitool.engine.numeric.pairs import pruned, unit_rows
from lexitool.engine.numeric.products import times
from lexitool.engine.ranker.meaning import anchors, company_cosines
from lexitool.engine.ranker.pairing import Pairing
from lexitool.engine.ranker.signals import Signals
from lexitool.records.arrays import Sparse


def add_company(signals: Signals, pairing: Pairing, table: Sparse) -> None:
    source, target = pairing.source, pairing.target
    by_stem = (source.in_stems.T @ table @ target.in_stems).tocsr().minimum(1)
    sure, weights = anchors(by_stem.maximum(pairing.alignment.stem_table))
    stems = sure.table(weights)[source.common_stems][:, target.common_stems]
    for name, company in source.company.items():
        cosines = company_cosines(signals.pairs, company, target.company[name], stems)
        signals.add(f"company/{name}", cosines, with_rivals=True)


def add_synonyms(signals: Signals, pairing: Pairing, table: Sparse) -> None:
    """Whether a candidate is like the word's other likely translations."""
    pairs, source, target = signals.pairs, pairing.source, pairing.target
    squared = table.power(2)
    there = pairs.dots(unit_rows(times(squared, target.vectors)), target.vectors)
    back = pairs.dots(source.vectors, unit_rows(times(squared.T, source.vectors)))
    signals.add_sides("company/like other translations", there, back)
    sure = pruned(table, 0.05)
    sharing = (sure @ sure.T).tocsr()
    sharing -= sparse.diags_array(sharing.diagonal())
    signals.add("company/shared translations", np.sqrt(pairs.pick(sharing @ sure).clip(0, 1)))
