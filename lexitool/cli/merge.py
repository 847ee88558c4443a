"""lexitool merge: bring other reviewers' decisions into a project."""

import argparse
from pathlib import Path

from lexitool.cli.terminal import note, terminal_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT.lexi")
    parser.add_argument("copy", type=Path, metavar="COPY.lexi", help="it is only read")


def run(arguments: argparse.Namespace) -> None:
    from lexitool.services.lexicon.conflicts import open_conflicts
    from lexitool.services.lexicon.merge import plan_merge
    from lexitool.services.lexicon.reviewers import current_reviewer
    from lexitool.services.lexicon.store import LexiconStore
    from lexitool.services.projects.opening import open_project

    progress, reviewer = terminal_progress(), current_reviewer()
    with open_project(arguments.project) as project:
        store = LexiconStore(project)
        if plan := plan_merge(store, arguments.copy, reviewer, progress.part(0, 0.5, "Reading the copy")):
            store.merge(plan.arrival, reviewer, progress.part(0.5, 1, "Merging"))
    note(
        f"Merged {arguments.copy}. {plan.summary()}" if plan else f"{arguments.copy} has nothing new to take."
    )
    for setting in plan.settings:
        note("{} ({}). Here: {}. In the copy: {}. {}.".format(*setting.cells))
    note("\n".join(open_conflicts(store.lexicon)) or "There are no open conflicts.")
