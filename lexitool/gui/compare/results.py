"""A comparison as a table, a chart and the words on which the methods differ."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QTabWidget, QWidget

from lexitool.evaluation.comparison import Comparison, Entrant, MethodResult
from lexitool.gui.widgets.charts import Bar, Bars, Chart
from lexitool.gui.widgets.labels import label
from lexitool.gui.widgets.layouts import column, fill, panel, row
from lexitool.gui.widgets.tables import LazyTableModel, TableView
from lexitool.services.induction.method_names import explained
from lexitool.text.languages import language_name

HEADERS = ("Method", "Score", "95% range", "Right first", "In top 5", "In top 10", "Answered", "")
SCORE = (
    "A word scores 1 if a right translation comes first, ½ if second, and so on to tenth. "
    "The score is the average (mean reciprocal rank)."
)
DIFFERENCES = (
    "Each method's first suggestion, and where it put a right one. The widest differences come first. "
    "Double-click a suggestion to review that word with that method."
)


class ComparisonView(QWidget):
    # A word, to be reviewed in an entrant's run.
    word_chosen = Signal(object, str)

    def __init__(self) -> None:
        super().__init__()
        self.comparison: Comparison | None = None
        self._standings: list[MethodResult] = []
        self.description, self.notes, self.key = label(), label(role="muted"), label(role="muted")
        self.direction, self.band = (
            QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents) for _ in "12"
        )
        self.direction.setAccessibleName("Direction")
        self.band.setAccessibleName("Which words")
        self.direction.activated.connect(self._list_bands)
        self.band.activated.connect(self._fill)
        self.count = label(role="muted")
        self.scores, self.words = LazyTableModel(HEADERS, numeric=range(1, 7)), LazyTableModel(())
        self.table, self.differences = (
            TableView("Scores", self.scores),
            TableView("Words that differ", self.words),
        )
        self.table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.differences.setHorizontalScrollMode(TableView.ScrollMode.ScrollPerPixel)
        self.differences.activated.connect(lambda index: self._choose_word(index.row(), index.column()))
        self.chart = Chart("The score of each method, with its 95% range")
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Results")
        self.tabs.addTab(panel(column((self.table, 1), label(SCORE, "muted")), 8), "Table")
        self.tabs.addTab(panel(column((self.chart, 1), label(SCORE, "muted")), 8), "Chart")
        self.tabs.addTab(
            panel(column((self.differences, 1), label(DIFFERENCES, "muted")), 8), "Where they differ"
        )
        filters = row(self.direction, self.band, (self.count, 1))
        fill(self, column(self.description, self.notes, filters, (self.tabs, 1), self.key))

    def show_comparison(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.description.setText(comparison.description)
        self.notes.setText(" ".join(comparison.notes))
        self.notes.setVisible(bool(comparison.notes))
        methods = dict.fromkeys(entrant.name.partition("+")[0] for entrant in comparison.entrants)
        self.key.setText(" · ".join(explained(method) for method in methods if method != "ranker"))
        self.direction.clear()
        for asked in comparison.questions:
            self.direction.addItem(
                f"{language_name(asked.source.language)} → {language_name(asked.target.language)}"
            )
        self._list_bands()

    def chosen(self) -> Entrant:
        """The method selected in the table."""
        assert self.comparison
        place = self.table.currentIndex().row()
        return self._standings[place].entrant if place >= 0 else self.comparison.entrants[0]

    def _list_bands(self) -> None:
        assert self.comparison
        band = self.band.currentText()
        self.band.clear()
        self.band.addItems(self.comparison.questions[self.direction.currentIndex()].bands())
        self.band.setCurrentText(band)
        self._fill()

    def _fill(self) -> None:
        assert self.comparison
        comparison, way, band = self.comparison, self.direction.currentIndex(), self.band.currentText()
        standings = self._standings = comparison.standings(way, band)
        self.scores.show_list([_cells(standing) for standing in standings])
        self.table.selectRow(0)
        self.table.resizeColumnsToContents()
        for place in range(len(HEADERS) - 1):
            self.table.setColumnWidth(place, self.table.columnWidth(place) + self.fontMetrics().height())
        bars = [(s.entrant.label, s.scores.mrr, s.gap is None) for s in standings]
        self.chart.show_plot(
            Bars([Bar(name, mrr.value, mrr.low, mrr.high, best) for name, mrr, best in bars], style="{:.3f}")
        )
        asked, places = comparison.questions[way], comparison.differences(way, band)
        tested = standings[0].scores.queries if standings else 0
        self.count.setText(f"Words tested: {tested:,}. The methods differ on {len(places):,}.")

        def cells(number: int) -> list[str]:
            place = int(places[number])
            answers = (_answer(*comparison.answer(standing.entrant, way, place)) for standing in standings)
            return [asked.words[place], ", ".join(asked.translations[place]), *answers]

        self.words.headers = ("Word", "Right", *(standing.entrant.label for standing in standings))
        self.words.show_rows(len(places), cells)
        for place in range(len(self.words.headers)):
            self.differences.setColumnWidth(place, self.fontMetrics().height() * (7 if place == 0 else 10))

    def _choose_word(self, number: int, column: int) -> None:
        self.word_chosen.emit(self._standings[max(0, column - 2)].entrant, self.words.cells(number)[0])


def _cells(standing: MethodResult) -> list[str]:
    scores = standing.scores
    shares = (scores.p_at_1, scores.p_at_5, scores.p_at_10, scores.answered)
    mrr = (f"{scores.mrr.value:.3f}", f"{scores.mrr.low:.2f}–{scores.mrr.high:.2f}")
    return [
        standing.entrant.label,
        *mrr,
        *(f"{share.value:.0%}" for share in shares),
        f"    {standing.verdict}",
    ]


def _answer(first: str, rank: int | None) -> str:
    if rank == 1:
        return f"✓ {first}"
    return f"{first} · {f'right is no. {rank}' if rank else 'missed'}" if first else "no suggestion"
