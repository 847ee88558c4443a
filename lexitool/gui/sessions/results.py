"""The results of a session. Import this only once a job has loaded them: SciPy loads slowly."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from lexitool.agreement.tables import figures_table, pairwise_table
from lexitool.gui.inputs import check_not_an_input
from lexitool.gui.sessions.annotators import AnnotatorsTab
from lexitool.gui.sessions.disagreements import DisagreementsTab
from lexitool.gui.sessions.models import ModelsTab
from lexitool.gui.sessions.plots import PlotsTab, report_pictures
from lexitool.gui.sessions.result_table import ResultTable
from lexitool.gui.shell.workspace import Workspace
from lexitool.gui.widgets.activity import Activity
from lexitool.gui.widgets.file_dialogs import choose_save_path
from lexitool.gui.widgets.labels import label
from lexitool.gui.widgets.layouts import column, fill, panel, row
from lexitool.gui.widgets.lazy_tabs import LazyTabs
from lexitool.progress import Progress
from lexitool.records.session import TextTable
from lexitool.services.sessions.files import file_stem
from lexitool.services.sessions.publishing import export_data_set, export_gold, export_raw, export_report
from lexitool.services.sessions.results import Results
from lexitool.text.listing import some_of

_SEE_AGREEMENT = "In brackets are 95% intervals. The Agreement tab says what each statistic means."
_KINDS = {"tsv": "Tables (*.tsv)", "html": "Web pages (*.html)", "zip": "Zip files (*.zip)"}


class ResultsView(QWidget):
    # The annotators have changed, so the results have to be loaded again.
    outdated = Signal()

    def __init__(self, workspace: Workspace, results: Results, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.workspace, self.results = workspace, results
        self.summary, self.activity = label(results.summary(), "muted"), Activity()
        self.export_button = QPushButton("Export")
        menu = QMenu(self.export_button)
        menu.addAction("Gold set, with adjudicated scores…", lambda: self._export_gold(adjudicated=True))
        menu.addAction("Gold set, means only…", lambda: self._export_gold(adjudicated=False))
        menu.addAction("Raw scores…", self._export_raw)
        menu.addAction("Report with plots…", lambda: self._export_drawn("report", "html", export_report))
        menu.addAction(
            "Data set to publish, with all of these…",
            lambda: self._export_drawn("data set", "zip", export_data_set),
        )
        menu.addSeparator()
        self.named = menu.addAction("Include annotators’ names and comments")
        self.named.setCheckable(True)
        self.export_button.setMenu(menu)

        self.figures = ResultTable(figures_table(results.agreement), wraps=True)
        self.more_tables: dict[str, ResultTable] = {}
        self.tabs = LazyTabs(self)
        self.tabs.setAccessibleName("Results")
        notices = [label("\n".join(said), "notice")] if (said := _notices(results)) else []
        self.tabs.add("Agreement", lambda: panel(column(*notices, (self.figures, 1)), 12))
        self.tabs.add("Annotators", lambda: self.annotators)
        for name, table in (
            ("Pairwise", pairwise_table(results.agreement)),
            ("Methods", results.methods_table()),
        ):
            if table.rows:
                self.tabs.add(name, partial(self._explained, name, table))
        self.tabs.add("Plots", lambda: self.plots)
        self.tabs.add("Disagreements", lambda: self.pairs)
        self.tabs.add("Models", lambda: self.models)

        top = row(
            (column(label(results.session.briefing.name, "title"), self.summary), 1), self.export_button
        )
        fill(self, column(top, self.activity, (self.tabs, 1)))

    @cached_property
    def annotators(self) -> AnnotatorsTab:
        tab = AnnotatorsTab(self.workspace.project, self.results)
        tab.changed.connect(self.outdated)
        return tab

    @cached_property
    def plots(self) -> PlotsTab:
        tab = PlotsTab(self.results)
        tab.rows_chosen.connect(self._open_pairs)
        return tab

    @cached_property
    def pairs(self) -> DisagreementsTab:
        tab = DisagreementsTab(self.workspace.project, self.results)
        tab.gold_changed.connect(lambda: self.summary.setText(self.results.summary()))
        return tab

    @cached_property
    def models(self) -> ModelsTab:
        return ModelsTab(self.workspace, self.results)

    def _explained(self, name: str, table: TextTable) -> QWidget:
        shown = self.more_tables[name] = ResultTable(table)
        return panel(column(label(f"{table.title}. {_SEE_AGREEMENT}", "muted"), shown), 12)

    def _open_pairs(self, rows: list[int]) -> None:
        self.pairs.show_rows(rows)
        self.tabs.show_tab("Disagreements")

    def _export_gold(self, *, adjudicated: bool) -> None:
        self._export("gold", "tsv", lambda path, _: export_gold(self.results, path, adjudicated=adjudicated))

    def _export_raw(self) -> None:
        results, named = self.results, self.named.isChecked()
        self._export(
            "raw scores", "tsv", lambda path, step: export_raw(results, path, named=named, progress=step)
        )

    def _export_drawn(self, what: str, kind: str, export: Callable[..., None]) -> None:
        results, named = self.results, self.named.isChecked()
        self._export(what, kind, lambda path, step: export(results, path, report_pictures, step, named=named))

    def _export(self, what: str, kind: str, write: Callable[[Path, Progress], None]) -> None:
        name = f"{file_stem(self.results.session.briefing.name, what)}.{kind}"
        if not (path := choose_save_path(self, "Export", name, _KINDS[kind])):
            return

        def work(progress: Progress) -> None:
            check_not_an_input(path)
            write(path, progress)

        self.activity.start(work, lambda _: self.workspace.said.emit(f"Saved {path}"))


def _notices(results: Results) -> list[str]:
    doubtful = [record.name for record in results.annotators if record.stands_out and not record.excluded]
    excluded = [record.name for record in results.annotators if record.excluded]
    about = (
        ("Worth a look on the Annotators tab: {}.", doubtful),
        ("Excluded, and left out of every figure: {}.", excluded),
    )
    return [
        sentence.format(some_of(names)) for sentence, names in about if names
    ] + results.agreement.left_out
