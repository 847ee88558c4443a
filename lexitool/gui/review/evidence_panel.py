"""The right of the screen: why a pair was suggested, and sentences that show it."""

from functools import partial
from html import escape

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextBrowser

from lexitool.engine.reasons import links
from lexitool.gui.jobs import LatestJobs
from lexitool.gui.review.company_panel import CompanyPanel
from lexitool.gui.review.link_picture import LinkPicture
from lexitool.gui.review.word_panel import OpenWord
from lexitool.gui.sessions.verdicts import SpeakerVerdicts
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.evidence_text import heading_row, hyperlink, sentence_row, table, wide_row
from lexitool.gui.widgets.labels import label
from lexitool.gui.widgets.layouts import column, fill
from lexitool.lexicon.entries import Example
from lexitool.progress import Progress
from lexitool.records.run import NO_WORD
from lexitool.services.review import decisions
from lexitool.services.review.candidates import Candidate
from lexitool.services.review.evidence import Evidence, EvidenceFinder
from lexitool.services.review.passages import Forms, Passage

FormsPair = tuple[Forms, Forms]
_REMEMBERED = 200
_TITLE_LENGTH = 40


class EvidencePanel(QFrame):
    # A document's id.
    reading_asked = Signal(str)
    # A search for evidence has ended, in whatever way.
    searched = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._workspace = workspace
        # For the pair in view. None while it is being found.
        self.evidence: Evidence | None = None
        self._jobs = LatestJobs(self)
        self._jobs.failed.connect(workspace.refused)
        self._sought: FormsPair | None = None
        self._finder: EvidenceFinder | None = None
        self._found: dict[FormsPair, Evidence] = {}
        self._wanted: list[FormsPair] = []
        self._opened: OpenWord | None = None
        self._candidate: Candidate | None = None
        self._html = ""
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("Evidence")
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.document().setDocumentMargin(8)
        self.text.anchorClicked.connect(self._follow)
        self.picture, self.credit = LinkPicture(), label(role="muted")
        self.company = CompanyPanel(workspace, lambda: self._finder)
        self.credit.setContentsMargins(12, 0, 12, 0)
        self.credit.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.credit.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.credit.hide()
        self.verdicts = SpeakerVerdicts(workspace)
        fill(self, column(self.verdicts, (self.text, 1), self.company, self.picture, self.credit), 4)

    @property
    def busy(self) -> bool:
        return bool(self._jobs.running)

    def reset(self, finder: EvidenceFinder | None) -> None:
        self._finder, self._found, self._wanted, self._sought = finder, {}, [], None
        self._jobs.drop()
        self._jobs.start("credit", self._read_credit, self._show_credit)

    def _read_credit(self, progress: Progress) -> str:
        from lexitool.services.wikipedia.attachment import credit

        return credit(self._workspace.project)

    def _show_credit(self, credit: str) -> None:
        self.credit.setText(credit)
        self.credit.setVisible(bool(credit))

    def show_pair(self, opened: OpenWord, candidate: Candidate | None, likely_next: list[FormsPair]) -> None:
        self._opened, self._candidate = opened, candidate
        self.verdicts.show_word(opened.entry.headword)
        written = candidate.text if candidate else ""
        linkable = candidate and NO_WORD not in (candidate.word, opened.word)
        found = links(opened.run, opened.word, candidate.word) if candidate and linkable else []
        self.picture.show_links(opened.entry.headword, written, found)
        self.picture.setVisible(bool(found))
        self._wanted = [opened.words(candidate), *likely_next]
        self._render()
        if self._sought not in self._wanted:
            self._jobs.drop("evidence")
        self._fetch()
        self.company.show_word(opened)

    def examples(self) -> list[Example]:
        """One for each row. The other sentence is kept with it only if it is a translation."""
        rows = self.evidence.rows if self.evidence else ()
        return [
            Example(left.text, right.text if right and translated else "", left.title)
            if left
            else Example("")
            for left, right, translated in rows
        ]

    def keep_next_example(self) -> None:
        """The first sentence, then each of the others in its place, then none."""
        examples = [example for example in self.examples() if example.text]
        kept = [(examples.index(text), own) for text, own in self._kept().items() if text in examples]
        place, before = max(kept, default=(-1, None))
        if place + 1 < len(examples):
            self._keep(examples[place + 1], before)
        elif before:
            self._drop(before)

    def read(self, row: int = 0) -> None:
        if self.evidence and (
            passage := next((side for pair in self.evidence.rows[row:] for side in pair[:2] if side), None)
        ):
            self.reading_asked.emit(passage.document_id)

    def showEvent(self, event: QShowEvent) -> None:
        self.verdicts.reload()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.isVisible():
            self._render()

    def _kept(self) -> dict[Example, Example]:
        """The entry's examples that go with the chosen candidate, by their texts alone."""
        if not self._opened:
            return {}
        entry, chosen = self._opened.entry, self._candidate.translation.id if self._candidate else ""
        others = {made.id for made in entry.translations} - {chosen}
        return {Example(*own[:3]): own for own in entry.examples if own.under not in others}

    def _keep(self, example: Example, instead_of: Example | None = None) -> None:
        if self._opened:
            made = self._candidate.translation if self._candidate else None
            self._workspace.save(
                decisions.keep_example(self._workspace.lexicon, self._opened.entry, made, example, instead_of)
            )

    def _drop(self, example: Example) -> None:
        if self._opened:
            self._workspace.save(
                decisions.remove_example(self._workspace.lexicon, self._opened.entry, example)
            )

    def _follow(self, link: QUrl) -> None:
        place = int(link.path())
        if link.scheme() == "read":
            self.read(place)
        elif link.scheme() == "keep":
            self._keep(self.examples()[place])
        else:
            self._drop(list(self._kept().values())[place])

    def _fetch(self) -> None:
        """Find the first of the wanted pairs that is not known yet. A search for any other pair gives way."""
        pair = next((pair for pair in self._wanted if pair not in self._found), None)
        if (
            not pair
            or not (finder := self._finder)
            or (pair == self._sought and "evidence" in self._jobs.running)
        ):
            return

        def done(evidence: Evidence) -> None:
            self._found[pair] = evidence
            if len(self._found) > _REMEMBERED:
                del self._found[next(old for old in self._found if old not in self._wanted)]
            if self.evidence is None:
                self._render()
            self._fetch()

        self._sought = pair
        self._jobs.start("evidence", partial(finder.find, *pair), done).ended.connect(self.searched)

    def _render(self) -> None:
        if not self._opened or not self._wanted:
            return
        self.evidence = self._found.get(self._wanted[0])
        why = self._opened.why(self._candidate) if self._candidate else []
        rows = []
        if why:
            rows.append(wide_row(f"<b>Why:</b> {escape(' · '.join(why))}", "text"))
        if self.evidence:
            rows += self._sentence_rows(self.evidence, self._opened)
        html = table(rows)
        if html != self._html:
            self._html = html
            # Emptying the view would take its scroll bar away, and bringing it back lays the text out again.
            if self.text.verticalScrollBar().isVisible():
                self.text.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
            self.text.setHtml(html)
            self.text.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)

    def _sentence_rows(self, evidence: Evidence, opened: OpenWord) -> list[str]:
        rows, examples = [], self.examples()
        if not evidence.rows:
            rows.append(wide_row("The documents have no sentence to show."))
        elif not evidence.together and self._candidate:
            rows.append(wide_row("No pair of documents has both words. Here each is used on its own."))
        writings = [*map(self._workspace.writing, opened.worklist.languages)]
        removers = {
            example: f"Your example · {hyperlink(f'drop:{place}', 'Remove')}"
            for place, example in enumerate(self._kept())
        }
        for example, remove in removers.items():
            if example not in examples:
                sides = [Passage("", "", text, (), 0) for text in example[:2]]
                rows += [
                    heading_row(escape(example.source), remove),
                    sentence_row(sides, writings, kept=True),
                ]
        for place, (pair, example) in enumerate(zip(evidence.rows, examples, strict=True)):
            titles = " · ".join(dict.fromkeys(side.title for side in pair[:2] if side))
            titles = titles if len(titles) <= _TITLE_LENGTH else titles[:_TITLE_LENGTH] + "…"
            offer = "Keep with its translation" if pair.translated else "Keep as example" * bool(pair.source)
            keep = removers.get(example) or hyperlink(f"keep:{place}", offer, "muted")
            rows.append(heading_row(hyperlink(f"read:{place}", titles), keep))
            rows.append(sentence_row(pair[:2], writings, kept=example in removers))
        return rows
