"""Every feature timed in the window and by command, on a small and a large input.

    python -m benchmarks.walks [--quick] [--pictures FOLDER] [lexicon] [folders] [files] [study]

A newcomer's two ways from the welcome screen to a book start from a FieldWorks lexicon, and from two folders
whose file names say nothing. Then come each kind of document, and a study. With no part named, all are run.
"""

import random
import shutil
from functools import partial
from pathlib import Path
from unittest.mock import patch

import openpyxl
from PySide6.QtWidgets import QFileDialog, QMessageBox

from benchmarks.agreement import write_scores
from benchmarks.exchange import copies_of_sena
from benchmarks.harness import (
    SHARED,
    application,
    duration,
    options,
    print_header,
    print_row,
    run_lexitool,
    scratch,
    watch_window,
)
from benchmarks.made_up_documents import write_every_kind
from lexitool.formats.corpus.layouts import read_corpus
from lexitool.gui.jobs import Job
from lexitool.gui.shell.main_window import MainWindow
from lexitool.gui.shell.screens import load_screens
from lexitool.progress import Progress
from lexitool.records.session import Annotator
from lexitool.services.corpus.document_list import TopicState
from lexitool.services.corpus.piles import find_piles


class Walk:
    def __init__(self, title, pictures):
        self.window, self._pictures = MainWindow(), pictures
        self.window.resize(1280, 720)
        self.window.show()
        print_header(title, "Until all work is done", "Longest block")

    def step(self, name, action, chosen=None):
        """`chosen` answers any file dialog. Gives the dialog that is then in front."""
        answers = dict.fromkeys(("getOpenFileName", "getSaveFileName"), lambda *_: (str(chosen), ""))
        with patch.multiple(QFileDialog, **answers, getExistingDirectory=lambda *_: str(chosen)):
            wait = watch_window(action, lambda: not self.window.findChildren(Job))
        print_row(name, duration(wait.seconds), duration(wait.longest_block))
        front = application().activeModalWidget()
        if self._pictures:
            (front or self.window).grab().save(str(self._pictures / f"{name}.png"))
        if isinstance(front, QMessageBox):
            front.accept()
        return front

    def run(self, name, *words):
        used = run_lexitool(*words)
        print_row(f"`{words[0]}`: {name}", duration(used.seconds), f"({used.peak_mb:.0f} MB)")

    def to_a_book(self, folder):
        self.step("Show the Dictionary page", lambda: self.window.view.show_page("dictionary"))
        editor = self.step("Open the entry editor", self.window.view.page.edit_entry)
        editor.pronunciation.setText("x")
        self.step("Save a field", editor.pronunciation.left.emit)
        assert editor.entry.pronunciation == "x"
        self.step("Close the editor", editor.reject)
        dialog = self.step("Preview the book", self.window.view.page.export_dictionary)
        self.step("Write the book", dialog.go.click, folder / "book.pdf")
        assert (folder / "book.pdf").exists()

    def export(self, kind, path):
        dialog = self.window.view.page.export_dictionary() or application().activeModalWidget()
        self.step(f"Preview {kind}", partial(dialog.format.setCurrentIndex, dialog.format.findData(kind)))
        self.step(f"Write {kind}", dialog.go.click, path)
        assert path.exists()

    def begin_with(self, file):
        start = self.step(f"Choose {file.name}", self.window.choose_lexicon, file)
        if not start.source.text():
            start.source.setText("seh")
            start.target.setText("pt")
        preview = self.step("Preview the import", start.go.click, file.with_suffix(".lexi"))
        self.step("Import", preview.go.click)
        assert self.window.view.page.shown.entries

    def command(self, label):
        return next(c.run for group in self.window.commands() for c in group if c.label.startswith(label))


def from_a_lexicon(folder, copies, pictures):
    text = copies_of_sena(copies)
    (folder / "in.lift").write_text(text, "utf-8")
    walk = Walk(f"A FieldWorks lexicon of {text.count('<entry '):,} entries", pictures)
    walk.begin_with(folder / "in.lift")
    walk.to_a_book(folder)
    for kind, name in (("docx", "a.docx"), ("html", "a.html"), ("stardict", "a.ifo"), ("toolbox", "a.db")):
        walk.export(kind, folder / name)
    page = walk.window.view.page
    dialog = walk.step("Preview the file to send back", page.send_back)
    walk.step("Send it back", dialog.go.click, folder / "back.lift")
    (folder / "newer.lift").write_text(text.replace('"><text>b', '"><text>B'), "utf-8")
    dialog = walk.step("Preview a newer export", page.import_button.click, folder / "newer.lift")
    walk.step("Take it in", dialog.go.click)
    walk.step("Undo that", walk.command("Undo"))
    dialog = walk.step("Choose a field for all entries", page.set_field)
    dialog.value.setText("noun")
    walk.step("Set it", dialog.go.click)
    walk.step("Show the Review page", lambda: walk.window.view.show_page("review"))
    dialog = walk.step("Ask for a copy", walk.command("Save a Copy"))
    walk.step("Save it without its history", dialog.go.click, folder / "copy.lexi")
    walk.step("Close, and back up", walk.window.go_home)
    walk.begin_with(folder / "a.db")
    walk.window.close()
    walk.run("Toolbox", "import", folder / "b.lexi", folder / "a.db", "--source", "seh", "--target", "pt")


def from_two_folders(folder, name, languages, phrase, pictures):
    corpus = read_corpus(SHARED / "bench" / name, languages, Progress())
    for language in languages:
        (folder / language).mkdir()
        documents = corpus.documents[language]
        for number, document in enumerate(random.Random(language).sample(documents, len(documents))):
            (folder / language / f"{language[0] * 4}{number}.txt").write_text(document.text, "utf-8")
    walk = Walk(f"Two folders from {name}, {'–'.join(languages)}", pictures)
    walk.step("Begin a project", walk.window.welcome.new_button.click)
    flow = walk.window.current
    for card, language in zip(flow.source.piles.cards, languages, strict=True):
        walk.step("Drop a folder", lambda card=card, language=language: card.add([folder / language]))
    walk.step("Read the folders", flow.source.piles.go_button.click)
    flow.destination.setText(str(folder / "words.lexi"))
    walk.step("Pair the documents and find translations", flow.start_button.click)
    walk.step("Show the first word", lambda: None)
    shutil.copy(folder / "words.lexi", folder / "other.lexi")
    page = walk.window.view.page
    for _ in range(3):
        walk.step("Accept, and show the next word", page.panel.accept)
    walk.step("Find companions and senses", page.evidence.company.pause.timeout.emit)
    walk.step("List a word's forms", walk.command("Forms of the Headword")).reject()
    walk.step("Learn from the decisions", page.controller.rerank)
    row = page.controller.worklist.include([phrase])[0]
    walk.step("Suggest for an added phrase", lambda: page.open_word(row))
    walk.step("Show the Corpus page", lambda: walk.window.view.show_page("corpus"))
    page = walk.window.view.page
    walk.step("List the pairs found", lambda: page.tabs.setCurrentIndex(1))
    only = page.documents.only
    walk.step("The least sure first", partial(only.setCurrentIndex, only.findData(TopicState.MATCHED)))
    walk.step("Part a pair", page.documents.partners.wrong_button.click)
    walk.step("Show the writing system", walk.command("Writing Systems"))
    walk.step(
        "Make a sign a letter", partial(next(iter(page.writing.letters.switches.values())).activated.emit, 1)
    )
    walk.to_a_book(folder)
    gaps = walk.step("List the gaps", walk.window.view.page.gaps_button.click)
    walk.step("Find sentences for an entry", partial(gaps.tabs.setCurrentIndex, 1)).reject()
    walk.step("Close, and back up", walk.window.go_home)
    shutil.copy(folder / "other.lexi", folder / "third.lexi")
    walk.step("Open a colleague's copy", partial(walk.window.open_path, folder / "other.lexi"))
    dialog = walk.step("Preview a merge with settings", walk.command("Merge"), folder / "words.lexi")
    walk.step("Merge", dialog.go.click)
    walk.window.close()
    walk.run("the same", "merge", folder / "third.lexi", folder / "words.lexi")
    walk.run("the list", "gaps", folder / "words.lexi", "--output", folder / "gaps.tsv")
    output = ("--language", languages[0], "--output", folder / "forms.tsv")
    walk.run("one language", "forms", folder / languages[0], *output)


def from_each_kind_of_file(folder, count, pictures):
    sides = read_corpus(SHARED / "bench" / "wiki-long", ("de", "es"), Progress()).documents.values()
    lines = (
        [line for one in side for line in one.text.replace("\\", "").splitlines() if line] for side in sides
    )
    files = write_every_kind(folder, list(zip(*lines, strict=False))[:count])
    walk = Walk(f"{count:,} paragraphs in one file", pictures)
    for file in files:
        read = partial(find_piles, [("de", [file])], beside=("es",))
        found = []
        walk.step(f"Read {file.name}", partial(walk.window.start, read, found.append))
        assert found[0].corpus.documents["de"]
    walk.window.close()
    walk.run("all of them", "forms", *("--language", "de", "--output", folder / "forms.tsv"), folder)


def a_study(folder, pairs, annotators, pictures):
    walk, path = Walk(f"A study of {pairs:,} pairs and {annotators} annotators", pictures), folder / "s.lexi"
    walk.run("the sample", "demo", "--project", path)
    write_scores(folder / "scores.tsv", pairs, annotators, 1)
    walk.step("Open it", partial(walk.window.open_file, path, lambda view: view.show_page("sessions")))
    page = walk.window.view.page
    walk.step("Set up a check of the dictionary", page.new_check)
    walk.step("List its pairs", page.cover.pairs.make_button.click)
    page.cover.abandoned.emit()
    dialog = walk.step("Preview the scores", page.choose_scores, folder / "scores.tsv")
    walk.step("Import them", dialog.go.click)
    publish = next(a for a in page.detail.export_button.menu().actions() if a.text().startswith("Data set"))
    walk.step("Export an anonymous data set", publish.trigger, folder / "data.zip")
    people = [Annotator("Asha", "", "page"), Annotator("Ravi", "", "sheet")]
    walk.step("Choose the disputed pairs", page.stages.again_button.click).reject()
    walk.step("Copy the design", page.copy_design)
    page.cover.people.show_people(people)
    page.cover.name.setText("Away")
    walk.step("Create the session", page.cover.create_button.click)
    walk.step("Save a web page and a sheet", page.detail.exchange.save, folder)
    book = openpyxl.load_workbook(sheet := next(folder.glob("Away*.xlsx")))
    for row in list(book.active.rows)[-pairs:]:
        row[2].value = 5
    book.save(sheet)
    shutil.copy(path, folder / "t.lexi")
    assert f"{pairs:,}" in walk.step("Merge the sheet", partial(page.detail.exchange.merge, [sheet])).text()
    dialog = walk.step("Plan a pilot", page.stages.pilot_button.click)
    walk.step("Create it", dialog.go.click)
    walk.window.close()
    walk.run(
        "merge and send", "session", folder / "t.lexi", "--name=Away", "--send", folder, "--merge", sheet
    )


# Each with its small and its large input.
PARTS = {
    "lexicon": (from_a_lexicon, [1], [14]),
    "folders": (
        from_two_folders,
        ["news", ("ta", "kn"), "காவல் அதிகாரி"],
        ["wiki-short", ("en", "es"), "large island"],
    ),
    "files": (from_each_kind_of_file, [200], [10_000]),
    "study": (a_study, [200, 3], [5_000, 20]),
}


def main():
    def add_arguments(parser):
        parser.add_argument("--pictures", type=Path, metavar="FOLDER")
        parser.add_argument("parts", nargs="*", help=", ".join(PARTS))

    chosen = options(__doc__, add_arguments)
    application()
    # The program does this while the welcome screen waits.
    load_screens(Progress())
    for size in range(1 if chosen.quick else 2):
        for walk, *sizes in map(PARTS.__getitem__, chosen.parts or PARTS):
            with scratch() as folder:
                walk(folder, *sizes[size], chosen.pictures)


if __name__ == "__main__":
    main()
