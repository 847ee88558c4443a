"""Re-ranking a run by what people have accepted and rejected."""

from collections.abc import Sequence

from lexitool.engine.feedback import learn
from lexitool.records.run import Run, WordPair, pair_ids


def rerank(run: Run, accepted: Sequence[WordPair], rejected: Sequence[WordPair]) -> Run:
    """The same words with their candidates in a new order. Give it the run as stored, not its own result."""
    return learn(run, pair_ids(run.source, run.target, accepted), pair_ids(run.source, run.target, rejected))
