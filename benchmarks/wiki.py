"""Building a corpus from dumps, beside wikiextractor; and the speed and accuracy of title suggestions.

Set WIKIEXTRACTOR to that program, installed in an environment of its own. Nothing here uses the network.

    python -m benchmarks.wiki [--quick] [--titles] [--earlier CHECKOUT]

With a checkout of release 0.1.0, each version times its own suggestions, on a project that it has made.
"""

import bz2
import gzip
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count, islice
from pathlib import Path

import psutil

from benchmarks import harness
from benchmarks.harness import duration, print_header, print_row

SAMPLES = harness.SHARED / "samples" / "dumps"
# Of the large dump's articles, one in this many is linked.
LINKED_ONE_IN = 5
# Prints a row with its times unrounded.
_SUGGEST = """
import sys
from benchmarks import harness, wiki

wiki.duration = repr
harness.application()
wiki.suggesting(sys.argv[1], "de", "es")
"""


def sample_pages(pattern):
    text = bz2.decompress(next(SAMPLES.glob(pattern)).read_bytes()).decode()
    return text[: text.index("  <page>")], re.findall(r"  <page>.*?</page>\n", text, re.DOTALL)


def renamed(page, number):
    page = re.sub(r"<id>\d+</id>", f"<id>{number}</id>", page, count=1)
    return page.replace("</title>", f" {number}</title>", 1)


def write_dump(path, header, pages):
    """In the multistream form, a hundred pages to a stream."""
    streams = iter(lambda: "".join(islice(pages, 100)).encode(), b"")
    with path.open("wb") as file, ThreadPoolExecutor() as pool:
        file.write(bz2.compress(header.encode()))
        while some := list(islice(streams, 16)):
            file.writelines(pool.map(bz2.compress, some))
        file.write(bz2.compress(b"</mediawiki>\n"))


def make_dumps(folder, megabytes):
    """A large Wikipedia of the English and Latgalian sample pages, over and over, and a small partner."""
    header, english = sample_pages("enwiki-latest-*")
    small_header, latgalian = sample_pages("ltgwiki-*")
    linked = []

    def is_article(page):
        return "<ns>0</ns>" in page and "<redirect" not in page

    def large_pages():
        size, pages, articles = 0, english + latgalian, count()
        for number in count(1):
            page = renamed(pages[number % len(pages)], number)
            if is_article(page) and next(articles) % LINKED_ONE_IN == 0:
                linked.append(re.search("<title>(.*)</title>", page)[1])
            yield page
            size += len(page.encode())
            if size > megabytes * 1e6:
                return

    folder.mkdir()
    write_dump(folder / "enwiki-20260101-pages-articles-multistream.xml.bz2", header, large_pages())
    partners = list(filter(is_article, latgalian))
    small_pages = (renamed(partners[n % len(partners)], n + 1) for n in range(len(linked)))
    write_dump(folder / "ltgwiki-20260101-pages-articles-multistream.xml.bz2", small_header, small_pages)
    rows = ",\n".join("({},'en','{}')".format(n, t.replace("'", "\\'")) for n, t in enumerate(linked, 1))
    table = f"INSERT INTO `langlinks` VALUES\n{rows};\n"
    (folder / "ltgwiki-20260101-langlinks.sql.gz").write_bytes(gzip.compress(table.encode()))


def with_memory(work):
    """The work's result, and the most memory that all the processes it started held at one time."""
    peak = 0
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        while True:
            try:
                return running.result(0.1), peak / 2**20
            except TimeoutError:
                with suppress(psutil.Error):
                    peak = max(
                        peak, sum(p.memory_info().rss for p in psutil.Process().children(recursive=True))
                    )


def wikiextractor(dumps, output):
    """At its fastest: no templates expanded, every core used, and nothing charged for alignment."""
    options = ("--json", "--no-templates", "--quiet", "--processes", os.cpu_count())
    return [
        harness.run_command(os.environ["WIKIEXTRACTOR"], *options, "-o", output / dump.name, dump)
        for dump in dumps.glob("*.bz2")
    ]


def in_window(dumps):
    harness.application()
    from lexitool.gui.wikipedia.source import WikipediaSource

    source, built = WikipediaSource(), []
    source.source.setEditText("Latgalian")
    source.target.setEditText("English")
    source.built.connect(lambda folder, _: built.append(folder))
    wait = harness.watch_window(lambda: source.use_dumps(dumps), lambda: not source.activity.job)
    shutil.rmtree(built[0])
    return wait


def building(sizes):
    print_header(
        "XML", "Linked articles", "Command", "CPU", "Memory, all processes", "wikiextractor", "Its CPU",
        "Times as fast", "Window", "Longest block",
    )  # fmt: skip
    for megabytes in sizes:
        with harness.scratch() as folder:
            dumps, corpus = folder / "dumps", folder / "corpus"
            make_dumps(dumps, megabytes)
            words = ("wiki", "build", dumps, "--language", "ltg", "--language", "en", "--output", corpus)
            ours, memory = with_memory(partial(harness.run_lexitool, *words))
            peer = ["not run"] * 3
            if "WIKIEXTRACTOR" in os.environ:
                runs = wikiextractor(dumps, folder)
                seconds, cpu = sum(run.seconds for run in runs), sum(run.cpu_seconds for run in runs)
                peer = [duration(seconds), duration(cpu), f"{seconds / ours.seconds:.1f}"]
            with (corpus / "en.jsonl").open("rb") as lines:
                linked = sum(1 for _ in lines)
            window = in_window(dumps)
            print_row(
                f"{megabytes} MB", linked, duration(ours.seconds), duration(ours.cpu_seconds),
                f"{memory:.0f} MB", *peer, duration(window.seconds), duration(window.longest_block),
            )  # fmt: skip


def suggesting(name, source, target):
    """Linked one-word titles are the answers. The engine sees only the texts, never the titles."""
    from lexitool.formats.corpus.layouts import read_corpus
    from lexitool.gui.shell.workspace import Workspace
    from lexitool.gui.wikipedia.suggestions import LOOKING, TitleSuggestions
    from lexitool.progress import Progress
    from lexitool.records.settings import Settings
    from lexitool.services.induction.induce import induce
    from lexitool.services.projects.opening import open_project, save_run
    from lexitool.services.wikipedia.title_suggestions import Suggester
    from lexitool.text.keys import word_key
    from lexitool.wiki.extras import title_word

    with harness.scratch() as folder:
        path = folder / "p.lexi"
        corpus = read_corpus(harness.SHARED / "bench" / name, [source, target], Progress())
        save_run(path, corpus, induce(corpus, Settings(source, target), Progress()), Progress())
        with open_project(path) as project:
            workspace = Workspace(project)
            words, titles = (
                {d.id: title_word(d.title) for d in corpus.documents[code]} for code in (source, target)
            )
            run = workspace.run
            gold = {
                word: topic
                for topic, word in words.items()
                if word and titles.get(topic) and word_key(word) != word_key(titles[topic])
                if run.source.find(word) >= 0
            }
            panel = TitleSuggestions(workspace)
            panel.show()
            first, *later = (
                harness.watch_window(
                    partial(panel.show_word, source, word),
                    lambda: panel.found and LOOKING not in panel.view.toPlainText(),
                )
                for word in list(gold)[:21]
            )
            suggester = Suggester(project, run)
            suggester.prepare(source, target, Progress())
            hits = [
                [s.document_id == topic for s in suggester.suggest(source, w, target)]
                for w, topic in gold.items()
            ]
            print_row(
                f"{name} {source}-{target}", len(gold), sum(any(h[:1]) for h in hits) / len(hits),
                sum(map(any, hits)) / len(hits), duration(first.seconds),
                duration(harness.percentile([wait.seconds for wait in later], 50)),
                duration(max(wait.longest_block for wait in (first, *later))),
            )  # fmt: skip


def suggesting_side_by_side(name, earlier):
    firsts = []
    for version, checkout in (("now", harness.ROOT), ("earlier", earlier)):
        command = (sys.executable, "-c", _SUGGEST, name)
        printed = subprocess.run(command, cwd=checkout, check=True, stdout=subprocess.PIPE, text=True).stdout
        corpus, *cells = printed.splitlines()[-1][2:-2].split(" | ")
        seconds = list(map(float, cells[-3:]))
        firsts.append(seconds[0])
        print_row(f"{corpus}, {version}", *cells[:-3], *map(duration, seconds))
    print_row("now / earlier", "", "", "", firsts[0] / firsts[1], "", "")


def main():
    def add_arguments(parser):
        parser.add_argument("--titles", action="store_true", help="suggestions only")
        parser.add_argument("--earlier", type=Path, metavar="CHECKOUT", help="compare them with this release")

    arguments = harness.options(__doc__, add_arguments)
    if not arguments.titles:
        building([30] if arguments.quick else [100, 1000])
    harness.application()
    print_header(
        "Corpus", "Words", "Right first", "In the first 5", "First word", "Later words", "Longest block"
    )
    for name in ["wiki-short"] if arguments.quick else ["wiki-short", "wiki-long"]:
        if arguments.earlier:
            suggesting_side_by_side(name, arguments.earlier)
        else:
            suggesting(name, "de", "es")


if __name__ == "__main__":
    main()
