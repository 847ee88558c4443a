"""The pictures in docs/corpora.md, of the sample corpus."""

from benchmarks import harness
from benchmarks.harness import watch_window
from lexitool.files import resource
from lexitool.gui.corpus.page import CorpusPage
from lexitool.gui.jobs import stop_jobs
from lexitool.gui.new_project import NewProjectFlow
from lexitool.gui.shell.workspace import Workspace
from lexitool.services.projects.opening import open_project


def take(images=harness.ROOT / "docs" / "images"):
    harness.application()
    with harness.scratch() as folder:
        flow = NewProjectFlow()
        flow.resize(1240, 660)
        flow.show()
        watch_window(lambda: flow.source.read([resource("sample")]), flow.start_button.isVisible)
        watch_window(lambda: None, lambda: all(view.preview for view in flow.words.views.values()))
        # Each layout around the words takes a turn to make room for them.
        for _ in range(6):
            watch_window(lambda: None)
        flow.destination.setText("Documents/Hindi-Marathi.lexi")
        flow.grab().save(str(images / "new-project.png"))
        flow.destination.setText(str(folder / "words.lexi"))
        watch_window(flow.start_button.click, lambda: not flow.activity.job)
        with open_project(folder / "words.lexi") as project:
            page = CorpusPage(Workspace(project))
            page.resize(1240, 480)
            page.tabs.setCurrentIndex(1)
            page.documents.search.setText("नदी")
            left, right = (pane.text for pane in page.documents.reader.panes)
            watch_window(page.show, lambda: left.extraSelections() and right.toPlainText())
            page.grab().save(str(images / "corpus.png"))
            stop_jobs(10)


if __name__ == "__main__":
    take()
