"""What people have said in a project that bears on which documents are partners."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lexitool.project.file import Project
from lexitool.project.partners import list_corrections, stored_digests
from lexitool.records.addition import digests_of
from lexitool.records.corpus import Corpus
from lexitool.records.partners import Correction, Named, same_texts
from lexitool.records.run import WordPair
from lexitool.records.settings import Settings
from lexitool.services.lexicon.entries import judged_pairs


@dataclass(frozen=True)
class Hints:
    accepted: Sequence[WordPair] = ()
    corrections: Sequence[Correction] = ()
    # Of the stored documents, by which the corrected ones are known under other names.
    digests: Mapping[Named, bytes] = field(default_factory=dict)

    def corrections_for(self, corpus: Corpus) -> list[Correction]:
        if not self.corrections:
            return []
        own = {stored: document for document, stored in same_texts(digests_of(corpus), self.digests).items()}
        return [Correction(own[a], own[b], said) for a, b, said in self.corrections if a in own and b in own]


NO_HINTS = Hints()


def hints_of(project: Project, settings: Settings) -> Hints:
    accepted = _accepted(project, settings) if settings.pair_by_content else []
    corrections = list_corrections(project)
    return Hints(accepted, corrections, stored_digests(project) if corrections else {})


def _accepted(project: Project, settings: Settings) -> list[WordPair]:
    forward, _ = judged_pairs(project, settings.source, settings.target)
    backward, _ = judged_pairs(project, settings.target, settings.source)
    return [*forward, *((word, other) for other, word in backward)]
