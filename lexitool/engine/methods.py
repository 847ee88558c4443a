"""The table of methods. It imports none of them, so listing them is instant."""

from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lexitool.engine.task import Model, Task
    from lexitool.progress import Progress

# A topic model has a topic for every ten document pairs, and fewer than three tell no words apart.
MIN_TOPIC_DOCUMENTS = 30


@dataclass(frozen=True)
class Method:
    label: str
    # What it goes by, in plain words, to stand beside the label.
    about: str
    # "module:function", under lexitool.engine.
    entry: str
    needs_aux: bool = False
    min_shared_documents: int = 5
    # Whether `Task.known` changes what it ranks. If not, one run can be scored on any pairs.
    learns_from_known: bool = False
    # Whether it sorts written forms into families, if that is not done yet.
    uses_families: bool = False
    # How much of the progress bar `fit` takes; ranking takes the rest.
    fitting_share: float = 0.8

    def fit(self, task: "Task", progress: "Progress") -> "Model":
        module, function = self.entry.split(":")
        model: Model = getattr(import_module(f"lexitool.engine.{module}"), function)(task, progress)
        return model


_through_aux = partial(Method, needs_aux=True)
_mixture = partial(_through_aux, min_shared_documents=MIN_TOPIC_DOCUMENTS, learns_from_known=True)
_mapped = partial(Method, min_shared_documents=20)

METHODS = {
    "ranker": Method(
        "Lexitool's ranker (recommended)",
        "weighs many kinds of evidence",
        "ranker.model:fit",
        learns_from_known=True,
        uses_families=True,
        fitting_share=0,
    ),
    "ti-cue": Method(
        "TI+Cue",
        "words found in the same topics",
        "published.ti_cue:fit",
        min_shared_documents=MIN_TOPIC_DOCUMENTS,
    ),
    "aux-comb": _mixture("AUX-COMB", "topics, with helper languages", "published.aux_comb:fit"),
    "aux-comb-em": _mixture(
        "AUX-COMB, weights by EM",
        "topics and helpers, reweighed",
        "published.aux_comb:fit_by_likelihood",
    ),
    "alb-ss": _through_aux(
        "ALB-SS", "through the one best helper word", "published.aux_baselines:fit_strong_source"
    ),
    "alb-st": _through_aux(
        "ALB-ST", "each helper word’s best translation", "published.aux_baselines:fit_strong_target"
    ),
    "tsu-em": _through_aux(
        "TsuEM", "counts the helper words shared", "published.aux_baselines:fit_exact_merging"
    ),
    "tsu-am": _through_aux(
        "TsuAM", "sums over all helper words", "published.aux_baselines:fit_alignment_merging"
    ),
    "cl-lsi": Method("CL-LSI", "words found in the same documents", "published.linear:fit_lsi"),
    "lrcca": Method("Low-rank CCA", "shared patterns of use", "published.linear:fit_low_rank_cca"),
    "ccar": Method(
        "Regression CCA",
        "predicts words from words",
        "published.linear:fit_regression_cca",
    ),
    "lsq-skip": _mapped("LSQ-SKIP", "nearby words, mapped simply", "published.skip:fit_least_squares"),
    "siglsq-skip": _mapped("SIGLSQ-SKIP", "nearby words, mapped flexibly", "published.skip:fit_sigmoid"),
    "ext-skip": _mapped("EXT-SKIP", "nearby words, mapped by trees", "published.skip:fit_extra_trees"),
}
