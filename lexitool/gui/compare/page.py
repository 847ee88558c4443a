"""Runs several methods on the project's documents and shows which is best."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from lexitool.evaluation.comparison import Comparison, Entrant, entry_label
from lexitool.gui.compare.choices import ComparisonChoices
from lexitool.gui.compare.results import ComparisonView
from lexitool.gui.inputs import check_not_an_input, note_input
from lexitool.gui.shell.page import Command, Page
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.activity import Activity
from lexitool.gui.widgets.file_dialogs import choose_folder, choose_save_path
from lexitool.gui.widgets.labels import EmptyState, button
from lexitool.gui.widgets.layouts import column, fill, panel, row, stack
from lexitool.gui.widgets.messages import tell
from lexitool.progress import Progress
from lexitool.project.documents import languages, load_corpus
from lexitool.project.runs import add_run, list_runs
from lexitool.records.run import Run
from lexitool.records.settings import Settings

if TYPE_CHECKING:
    from lexitool.services.compare.every_pair import ExportedPairs
    from lexitool.services.compare.run_cache import RunCache


class ComparePage(Page):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(workspace, parent)
        # Runs already made, for as long as the settings and the documents stay as they were.
        self._contests: dict[Settings, RunCache] = {}
        self._stored: list[tuple[Run, int]] = []
        self.choices, self.results, self.activity = ComparisonChoices(), ComparisonView(), Activity()
        self.compare_button = button("Compare", self.compare, "primary")
        self.review_button = button("Review with this method", self.review)
        self.save_button = button("Save the figures…", self.save_figures)
        self.words_button = button("Save the differing words…", self.save_differences)
        self.export_button = button("Export every language pair…", self.export_all)
        self.export_button.setToolTip(
            "Writes a dictionary of 5,000 words with 10 suggestions each for every pair of the project's "
            "languages, by the method selected in the table, or else the one now under review."
        )
        self.empty = EmptyState(
            "Which method suits your documents?",
            "Tick some methods, say what counts as a right translation, and press Compare.\n"
            "You can then review with the best. Your decisions are not changed.",
        )
        self._shown = panel(
            column((self.results, 1), row(self.review_button, None, self.save_button, self.words_button))
        )
        self._stack = stack(self.empty, self._shown)
        side = panel(column((self.choices, 1), self.compare_button, self.export_button))
        side.setFixedWidth(min(420, self.fontMetrics().averageCharWidth() * 40))
        layout = row(side, (column(self.activity, (self._stack, 1)), 1))
        fill(self, layout, 14)
        layout.setSpacing(18)
        self.choices.changed.connect(self._enable)
        self.results.word_chosen.connect(self.review)
        self.results.table.activated.connect(lambda: self.review())
        self.results.table.selectionModel().currentChanged.connect(self._enable)
        workspace.run_changed.connect(self._take_settings)
        workspace.documents_changed.connect(self._forget_runs)
        self._take_settings()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._take_settings()

    def commands(self) -> Sequence[Command]:
        return [
            Command("Compare", "Compare the Methods", self.compare_button.click),
            Command("Compare", "Export Every Language Pair…", self.export_button.click),
        ]

    def compare(self) -> None:
        choices, project, contests = self.choices, self.workspace.project, self._contests
        kind, entries = choices.reference.currentData(), choices.entries()
        if kind == "file" and not choices.gold:
            choices.choose_gold()
            if not choices.gold:
                return
        gold, monte_carlo = choices.gold if kind == "file" else None, choices.monte_carlo.isChecked()
        settings = replace(self._settings(), method="ranker", encoder="none")

        def work(progress: Progress) -> Comparison:
            from lexitool.services.compare import comparison as service
            from lexitool.services.compare.run_cache import RunCache

            if settings not in contests:
                contests.clear()
                corpus = load_corpus(
                    project, settings.languages, progress.part(0, 0.02, "Reading the documents")
                )
                contests[settings] = RunCache(corpus, settings)
            contest = contests[settings]
            if gold:
                reference = service.gold_list(gold, settings)
            elif kind == "decisions":
                reference = service.decisions(project, settings)
            else:
                reference = service.linked_titles(project, contest.corpus, settings)
            return service.compare(contest, entries, reference, monte_carlo, progress.part(0.02, 1))

        def done(comparison: Comparison) -> None:
            if gold:
                note_input(gold)
            self.results.show_comparison(comparison)
            self._stack.setCurrentWidget(self._shown)

        self._start(work, done)

    def review(self, entrant: Entrant | None = None, word: str | None = None) -> None:
        """A run joins the project only now, so that comparing does not swell the file."""
        if self.activity.job:
            return
        run, project, stored = (entrant or self.results.chosen()).run, self.workspace.project, self._stored
        backward = self.results.direction.currentIndex() == 1

        def work(progress: Progress) -> int:
            present = {entry.id: entry.settings for entry in list_runs(project)}
            for kept, run_id in stored:
                if kept is run and present.get(run_id) == run.settings:
                    return run_id
            stored.append((run, add_run(project, run)))
            return stored[-1][1]

        def done(run_id: int) -> None:
            self.workspace.show_run(run_id, run.reversed() if backward else run)
            self.workspace.page_requested.emit("review", word)

        self._start(work, done)

    def save_figures(self) -> None:
        self._save("Save the figures", "comparison.tsv", differences=False)

    def save_differences(self) -> None:
        self._save("Save the words on which the methods differ", "differences.tsv", differences=True)

    def export_all(self) -> None:
        project = self.workspace.project
        settings = self.results.chosen().run.settings if self.results.comparison else self._settings()
        name = entry_label(settings.method, settings.encoder)
        if not (folder := choose_folder(self, f"A folder for the dictionaries by {name}")):
            return

        def work(progress: Progress) -> "ExportedPairs":
            from lexitool.services.compare.every_pair import release

            corpus = load_corpus(project, languages(project), progress.part(0, 0.02, "Reading the documents"))
            return release(corpus, settings, folder, progress.part(0.02, 1))

        def done(released: "ExportedPairs") -> None:
            wrote = f"Wrote {len(released.files)} dictionaries by {name} to {folder}."
            tell(self, "\n\n".join([wrote, *released.notes[:8]]))

        self._start(work, done)

    def _save(self, title: str, name: str, *, differences: bool) -> None:
        comparison = self.results.comparison
        if not comparison or not (path := choose_save_path(self, title, name, "Tables (*.tsv)")):
            return

        def work(progress: Progress) -> None:
            from lexitool.services.compare.comparison import write_differences, write_figures

            check_not_an_input(path)
            (write_differences if differences else write_figures)(comparison, path)

        self._start(work, lambda _: self.workspace.said.emit(f"Saved {path}"))

    def _settings(self) -> Settings:
        assert self.workspace.run
        return self.workspace.run.settings

    def _start(self, work: Callable[[Progress], Any], done: Callable[[Any], object]) -> None:
        self.activity.start(work, done).ended.connect(self._enable)
        self._enable()

    def _take_settings(self) -> None:
        if self.workspace.run:
            self.choices.show_settings(self._settings())
        else:
            self.choices.languages.setText(
                "Find translations once, on the Corpus page, to choose the languages."
            )
        self._enable()

    def _forget_runs(self) -> None:
        self._contests = {}

    def _enable(self) -> None:
        idle = self.activity.job is None and self.workspace.run is not None
        self.compare_button.setEnabled(idle and bool(self.choices.entries()))
        for control in (self.review_button, self.save_button, self.words_button, self.export_button):
            control.setEnabled(idle)
        self.activity.setVisible(self.activity.job is not None or bool(self.activity.error.text()))
        if self.results.comparison:
            self.review_button.setText(f"Review with {self.results.chosen().label}")
