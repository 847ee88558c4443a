"""The pictures of docs/agreement.md. The people and their scores are made up."""

import numpy as np

from benchmarks import harness

IMAGES = harness.ROOT / "docs" / "images"
PEOPLE = ("Asha", "Ravi", "Mira", "Kiran", "Farah", "Dev", "Lata")


def write_form(path):
    """As a form's responses, from one careless annotator, one generous one and one who stops early."""
    from lexitool.files import resource
    from lexitool.formats.corpus.layouts import read_corpus
    from lexitool.formats.tables.table import write_tsv
    from lexitool.progress import Progress
    from lexitool.text.tokens import words

    corpus = read_corpus(resource("sample"), None, Progress())
    texts = (" ".join(document.text for document in corpus.documents[code][:3]) for code in ("hi", "mr"))
    hindi, marathi = ([word for word in dict.fromkeys(words(text)) if len(word) > 3] for text in texts)
    pairs = [f"{one} - {other}" for one, other in zip(hindi[:60], marathi, strict=False)]
    chance = np.random.default_rng(0)
    scores = chance.normal(chance.uniform(0, 9, len(pairs)), [[1.2]] * 5 + [[6], [1.2]])
    scores[1] += 2
    rows = scores.clip(0, 10).round().astype(int).tolist()
    rows[6][12:] = [""] * (len(pairs) - 12)
    answers = (("2026-03-02 10:00", name, *row) for name, row in zip(PEOPLE, rows, strict=True))
    write_tsv(path, ("Timestamp", "Your name", *pairs), answers)


def take():
    harness.application()
    from lexitool.gui.jobs import Job
    from lexitool.gui.sessions.importing import ImportDialog
    from lexitool.gui.sessions.page import SessionsPage
    from lexitool.gui.shell.workspace import Workspace
    from lexitool.project.file import creating

    def do(action):
        harness.watch_window(action, lambda: not page.findChildren(Job))

    with harness.scratch() as folder, creating(folder / "example.lexi") as project:
        write_form(path := folder / "Example study.tsv")
        page = SessionsPage(Workspace(project))
        page.resize(1240, 740)
        do(page.show)
        do(lambda: page.import_scores(path))
        dialog = page.findChild(ImportDialog)
        do(lambda: dialog.columns.table.selectRow(1))
        dialog.grab().save(str(IMAGES / "agreement-import.png"))
        do(dialog.go.click)
        do(page.update)
        page.grab().save(str(IMAGES / "sessions-results.png"))
        page.resize(1240, 600)
        do(lambda: page.detail.tabs.show_tab("Annotators"))
        page.grab().save(str(IMAGES / "agreement-annotators.png"))
        page.close()


if __name__ == "__main__":
    take()
